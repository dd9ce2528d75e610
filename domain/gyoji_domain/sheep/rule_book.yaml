sections:
  - en: Components and set-up
    ja: 用具と準備
    rules:
      S1.1:
        origin: printed
        en: There are ten sheep cards of each of seven ranks (1, 3, 10, 30, 100, 300 and 1000), which begin in the stock, and 27 event cards, for 97 in all.
        ja: ひつじカードは1、3、10、30、100、300、1000の7ランクが10枚ずつあり、初めは置き場に積む。イベントカード27枚と合わせて97枚を使う。
      S1.2:
        origin: printed
        en: The player's flock begins as a single [1], and has places for seven cards.
        ja: プレイヤーのひつじゾーンは[1]が1枚の状態で始まり、7枚まで置ける。
      S1.3:
        origin: printed
        en: The enemy begins as a single [100].
        ja: 敵ひつじゾーンは[100]が1枚の状態で始まる。
      S1.4:
        origin: printed
        en: The shuffled event cards form the deck, and its top five are the first hand.
        ja: シャッフルしたイベントカードが山札になり、その上から5枚が最初の手札になる。
      S1.5:
        origin: ruling
        en: The designer gives twenty effects without names or counts, so those are Gyoji's. A game can be created with any other list of 27 of these cards.
        ja: 原作は20の効果を示すだけなので、カード名と枚数はGyojiが定めた。これらのカードからなる任意の27枚でも対戦を作成できる。
      S1.6:
        origin: ruling
        en: Only the deck's order is secret, and buried cards stay known until the next shuffle. All else is open, the deck's contents included. Spectators see what the player sees.
        ja: 秘密は山札の並びだけで、底に送ったカードの位置は次にシャッフルするまで分かる。山札の中身を含め、ほかはすべて公開する。観戦者にもプレイヤーと同じものが見える。
      S1.7:
        origin: ruling
        since: 2
        en: A rewind shuffles only the secret part of the deck. Cards that were buried at the point rewound to stay at the bottom, in their order.
        ja: 巻き戻しでシャッフルするのは、山札のうち並びが秘密の部分だけである。戻った時点で底に送られていたカードは、その順のまま底に残る。
  - en: A turn
    ja: 手番
    rules:
      S2.1:
        origin: printed
        en: Each turn the player plays one card from hand, and cannot pass.
        ja: 手番ごとに手札から1枚を使う。パスはできない。
      S2.2:
        origin: printed
        en: A played card reaches the discard pile before its effect begins.
        ja: 使ったカードは、効果が始まる前に捨て札に置かれる。
      S2.3:
        origin: printed
        en: After the effect the hand is refilled to five, as far as the deck allows. An empty deck is not rebuilt from the discard pile.
        ja: 効果のあと、山札の続く限り手札を5枚に補充する。山札が尽きても捨て札から作り直すことはない。
      S2.4:
        origin: printed
        en: A card can be played even when nothing would come of it.
        ja: 何も起こらない状況でも、カードを使うことは許される。
      S2.5:
        origin: printed
        en: An effect goes as far as it can, and no possible part of it may be skipped.
        ja: 効果は実行できるところまで実行し、できる部分を省くことは許されない。
      S2.6:
        origin: printed
        en: A lost sheep card goes back to the stock.
        ja: 捨てたひつじカードは置き場へ戻る。
      S2.7:
        origin: ruling
        en: "The player makes an effect's choices before anything else is played, and may pick an option that does nothing: S2.5 binds only the option picked. Sheep of one rank and facing count as the same, as do event cards of one name. A choice with one possible outcome is not asked."
        ja: 効果の選択は、次のカードを使う前にプレイヤーが行う。何も起こらない選択肢も選べ、S2.5は選んだものにだけ適用する。ランクと向きが同じひつじ、同名のイベントカードは区別しない。結果が1通りの選択は尋ねずに進める。
      S2.8:
        origin: printed
        en: A removed card never comes back, and is no part of the discard pile.
        ja: 取り除いたカードは二度と戻らず、捨て札にも数えない。
  - en: The enemy and face-down sheep
    ja: 敵と裏向きのひつじ
    rules:
      S3.1:
        origin: printed
        en: The enemy is shown with as few cards as will do, so 500 is [300][100][100].
        ja: 敵のひつじはできるだけ少ない枚数で表す。500匹なら[300][100][100]となる。
      S3.2:
        origin: printed
        en: No effect can target a face-down sheep. The player can turn it face up whenever they wish.
        ja: 裏向きのひつじを効果で狙うことはできない。プレイヤーは好きなときに表に戻せる。
      S3.3:
        origin: ruling
        en: Effects are blind to face-down sheep, which they never pick, count or compare. Such a sheep is still the player's and still takes up a place.
        ja: 効果は裏向きのひつじを選ばず、数えず、比べない。そのひつじもプレイヤーのものであり、ひつじゾーンの1枚分を占める。
      S3.4:
        origin: ruling
        en: "Turning a sheep up costs no turn, and is none for the clock: a turn's limit runs on, and no increment for a turn is gained. It can be done while a choice waits, which is then asked afresh."
        ja: ひつじを表に戻しても手番は使わず、時計の上でも手番に数えない。手番の制限時間はそのまま進み、手番ごとの加算時間も得ない。選択の途中でも行え、その選択は新しい局面で尋ね直す。
        before:
          3:
            en: Turning a sheep up costs no turn. It can be done while a choice waits, which is then asked afresh.
            ja: ひつじを表に戻しても手番は使わない。選択の途中でも行え、その選択は新しい局面で尋ね直す。
  - en: The end
    ja: 終了
    rules:
      S4.1:
        origin: printed
        en: Gaining a [1000] wins. Smaller cards that add up to 1000 do not.
        ja: "[1000]のカードを得れば勝ちとなる。小さいカードの合計が1000に達しても勝ちではない。"
      S4.2:
        origin: printed
        en: The game is lost as soon as the enemy has 1000.
        ja: 敵のひつじが1000匹に達した時点で負けとなる。
      S4.3:
        origin: printed
        en: The game is lost when the player has no sheep card left.
        ja: ひつじカードが1枚もなくなれば負けとなる。
      S4.4:
        origin: printed
        en: The game is lost when neither the deck nor the hand has a card.
        ja: 山札にも手札にもカードがなくなれば負けとなる。
      S4.5:
        origin: ruling
        en: S4.1 to S4.3 take hold at once and cut the effect short. An exchange is a single step, so it never leaves the flock empty. S4.4 is checked after the refill, so the last card can win.
        ja: S4.1〜S4.3は直ちに適用し、効果の残りは行わない。交換は一度に行うので、途中でひつじゾーンが空になることはない。S4.4は補充のあとに確かめるため、最後の1枚でも勝てる。
      S4.6:
        origin: ruling
        en: The player can concede at any time.
        ja: プレイヤーはいつでも投了できる。
      S4.7:
        origin: ruling
        en: In a game with a clock, the player loses when it runs out.
        ja: 持ち時間のある対戦では、時間が切れると負けとなる。
  - en: Event cards
    ja: イベントカード
    rules:
      S5.1:
        origin: printed
        en: Twin (duplicate). Add a second card like one of your sheep cards.
        ja: 「ふたご」（duplicate）：自分のひつじカードのうち1枚を複製する。
      S5.2:
        origin: printed
        en: Strays (gain_three). Add a [3] to your flock.
        ja: 「迷い羊」（gain_three）：[3]を1枚得る。
      S5.3:
        origin: printed
        en: Open Gate (gain_ones). Add as many [1] to your flock as you like.
        ja: 「開いた門」（gain_ones）：望む枚数の[1]を得る。
      S5.3r:
        origin: ruling
        en: The number can be anything from none to the flock's free places.
        ja: 枚数は0からひつじゾーンの空きの数までの間で決める。
      S5.4:
        origin: printed
        en: Lambing (offspring). Pick a sheep card, and add three cards one rank lower.
        ja: 「子羊の季節」（offspring）：親にするひつじカードを決め、それより1つ低いランクのカード3枚を得る。
      S5.4r:
        origin: ruling
        en: The picked card stays in the flock. Picking a [1] is allowed, and brings nothing.
        ja: 親のカードはひつじゾーンに残る。[1]も親にできるが、何も得られない。
      S5.5:
        origin: printed
        en: Rich Pasture (promote). Any of your sheep cards but the largest may each go up one rank.
        ja: 「豊かな牧草」（promote）：いちばん大きいもの以外のひつじカードを、望む枚数だけ1つずつランクアップする。
      S5.5r:
        origin: ruling
        en: Which cards are largest is settled before any goes up, and all that tie are left out. Picking none is allowed.
        ja: どれがいちばん大きいかはランクアップの前に決まり、同率のカードはすべて対象外になる。1枚も選ばなくてもよい。
      S5.6:
        origin: printed
        en: Round-Up (merge). Trade several sheep cards for a single card worth no more than their total.
        ja: 「群れの合流」（merge）：何枚かのひつじカードを、その合計を超えないランクのカード1枚と交換する。
      S5.6r:
        origin: ruling
        en: It takes two cards or more, and must be done if two are face up. The player picks the new rank, and the highest possible is offered first.
        ja: 2枚以上で行い、表向きが2枚あれば必ず行う。新しいランクはプレイヤーが決め、候補は高い順に示す。
      S5.7:
        origin: printed
        en: Broken Fence (lose_one). Lose one sheep card of your choice.
        ja: 「壊れた柵」（lose_one）：自分で決めたひつじカード1枚を捨てる。
      S5.8:
        origin: printed
        en: Rustlers (lose_largest). Lose one of your largest sheep cards.
        ja: 「羊泥棒」（lose_largest）：いちばん大きいひつじカードのうち1枚を捨てる。
      S5.9:
        origin: printed
        en: Night Wolf (lose_random). Lose one sheep card, drawn by lot.
        ja: 「夜の狼」（lose_random）：ランダムに決まったひつじカード1枚を捨てる。
      S5.9r:
        origin: ruling
        en: Every face-up card has the same chance, so a rank held twice is twice as likely.
        ja: 確率はランクごとではなく、表向きのカード1枚ごとに等しい。
      S5.10:
        origin: printed
        en: Murrain (lose_rank). Pick a rank, and lose all your sheep cards of it.
        ja: 「はやり病」（lose_rank）：ランクを1つ決め、そのランクのひつじカードを残らず捨てる。
      S5.10r:
        origin: ruling
        en: The rank must be one that is face up in the flock.
        ja: 決められるのは、ひつじゾーンに表向きで置かれているランクに限る。
      S5.11:
        origin: printed
        en: Hard Winter (cull_to_two). Lose sheep cards of your choice until no more than two remain.
        ja: 「厳しい冬」（cull_to_two）：残りが2枚以下になるように、自分で決めたひつじカードを捨てる。
      S5.11r:
        origin: ruling
        en: The losses stop when two remain.
        ja: 残りが2枚になったら、それ以上は捨てない。
      S5.12:
        origin: printed
        en: Rival Flock (enemy_grows). The enemy's flock grows by 100.
        ja: 「迫る群れ」（enemy_grows）：敵のひつじが100匹増える。
      S5.13:
        origin: printed
        en: Second Thoughts (discard_card). Put an event card on the discard pile.
        ja: 「心変わり」（discard_card）：イベントカードのうち1枚を捨てる。
      S5.13r:
        origin: ruling
        en: The card comes from the hand, and its effect is not carried out.
        ja: 捨てるカードは手札から選び、その効果は起こらない。
      S5.14:
        origin: printed
        en: Farewell (remove_card). This card and one card from your hand leave the game.
        ja: 「別れ」（remove_card）：このカードをゲームから取り除き、さらに手札から1枚を取り除く。
      S5.14r:
        origin: ruling
        en: If the hand is empty, only this card leaves.
        ja: 手札がなければ、このカードだけを取り除く。
      S5.15:
        origin: printed
        en: Winter Store (bury_cards). Move two cards from your hand to the bottom of the deck.
        ja: 「冬の蓄え」（bury_cards）：手札から2枚を山札の底へ送る。
      S5.15r:
        origin: ruling
        en: They will be drawn in the order picked. A hand of fewer than two buries what it has.
        ja: 送ったカードは選んだ順に引くことになる。手札が2枚に満たなければ、あるだけ送る。
      S5.16:
        origin: printed
        en: Sheepdog (search_deck). Fetch a card of your choice from the deck to your hand, then shuffle the deck.
        ja: 「牧羊犬」（search_deck）：山札の中の望む1枚を手札に移し、そのあと山札をシャッフルする。
      S5.16r:
        origin: ruling
        en: The candidates are sorted by id, so they tell nothing of the deck's order.
        ja: 候補はID順に示すので、山札の並びは分からない。
      S5.17:
        origin: printed
        en: Another Year (recycle). The enemy's flock grows by 100. Then the discard pile is shuffled into the deck.
        ja: 「めぐる季節」（recycle）：敵のひつじが100匹増える。続いて、捨て札を残らず山札に混ぜてシャッフルする。
      S5.17r:
        origin: ruling
        en: This card is in the discard pile by then (S2.2), so it goes back too. The shuffle takes in the whole deck.
        ja: このカードはすでに捨て札にある（S2.2）ので、一緒に戻る。シャッフルするのは山札全体である。
      S5.18:
        origin: printed
        en: Wildfire (burn_deck). This card and every card in the deck leave the game.
        ja: 「野火」（burn_deck）：このカードをゲームから取り除き、山札も残らず取り除く。
      S5.19:
        origin: printed
        en: Barn (shelter). Turn one of your sheep cards face down.
        ja: 「納屋」（shelter）：自分のひつじカード1枚を裏返す。
      S5.19r:
        origin: ruling
        en: It must be done if any sheep is face up.
        ja: 表向きのひつじがいれば必ず行う。
      S5.20:
        origin: printed
        en: Echo (mimic). Do what a card in your hand does.
        ja: 「こだま」（mimic）：手札にあるカード1枚と同じことを行う。
      S5.20r:
        origin: ruling
        en: The copied card stays in hand, where the effect may pick it. Where its text says "this card", it means the mimic. A mimic cannot be copied, and anything else must be if it can.
        ja: まねたカードは手札に残り、その効果で選ぶこともできる。文中の「このカード」は、まねた側のカードを指す。同名のカードはまねられず、まねられるカードがあれば必ずまねる。

options:
  cards:
    rule: S1.5
    en: The ids of the 27 event cards, one entry a copy. The default is the standard deck.
    ja: イベントカード27枚のID（1枚につき1項目）。省略すると標準の山札になる。

reasons:
  # Why a game ended.
  THOUSAND_SHEEP:
    en: The flock reached a thousand sheep.
    ja: ひつじが1000匹になりました。
  ENEMY_WON:
    en: The enemy reached a thousand sheep first.
    ja: 敵のひつじが先に1000匹になりました。
  NO_SHEEP:
    en: The last sheep was lost.
    ja: 最後のひつじを失いました。
  OUT_OF_CARDS:
    en: The deck and the hand ran out.
    ja: 山札も手札もなくなりました。
  # Why a command was refused.
  NO_SUCH_CARD:
    en: No card has that id. Use an id from your hand, such as the legal actions give.
    ja: そのIDのカードはありません。合法手にある手札のIDを指定してください。
  NO_SUCH_RANK:
    en: No sheep card has that rank. Use 1, 3, 10, 30, 100, 300 or 1000.
    ja: そのランクのひつじカードはありません。1、3、10、30、100、300、1000のいずれかを指定してください。
  NOT_IN_HAND:
    en: That card is not in your hand. Play one that is.
    ja: そのカードは手札にありません。手札のカードを使ってください。
  NOT_FACE_DOWN:
    en: You have no face-down sheep of that rank. Name one that is face down, or make another move.
    ja: そのランクの裏向きのひつじはいません。裏向きのひつじを指定するか、別の手を選んでください。
  CHOICE_WAITING:
    en: A choice is waiting. Answer it before you play another card.
    ja: 選択の途中です。次のカードを使う前に答えてください。
  NO_CHOICE:
    en: No choice is waiting. Play a card from your hand.
    ja: 答えるべき選択はありません。手札のカードを使ってください。
  NOT_A_CANDIDATE:
    en: That is not on offer. Pick among the ids of the choice's candidates.
    ja: それは候補にありません。候補のIDから選んでください。
  TOO_FEW_PICKS:
    en: That is too few picks. Pick at least the choice's minimum.
    ja: 選んだ数が足りません。最小数以上を選んでください。
  TOO_MANY_PICKS:
    en: That is too many picks. Pick at most the choice's maximum.
    ja: 選んだ数が多すぎます。最大数以下にしてください。
  TOO_MANY_COPIES:
    en: You picked more of a candidate than there are. Pick each at most as often as it has copies.
    ja: ある候補を枚数より多く選んでいます。それぞれの枚数以内で選んでください。
  FACE_DOWN:
    en: That sheep is face down. Turn it up first, or pick another.
    ja: そのひつじは裏向きです。先に表に戻すか、別のひつじを選んでください。
  LARGEST_SHEEP:
    en: Your largest sheep cannot be raised. Pick smaller ones, or none.
    ja: いちばん大きいひつじはランクアップできません。小さいひつじを選ぶか、何も選ばないでください。
  WORTH_TOO_MUCH:
    en: That card is worth more than the merged sheep together. Pick a lower rank.
    ja: そのカードは合流するひつじの合計を超えています。低いランクを選んでください。
  MIMIC_OF_MIMIC:
    en: An Echo cannot copy an Echo. Pick another card in your hand.
    ja: 「こだま」で「こだま」はまねられません。別の手札を選んでください。
