sections:
  - en: Cards and zones
    ja: カードとゾーン
    rules:
      A1.1:
        origin: printed
        en: A deck is 60 cards, no more and no fewer.
        ja: デッキの枚数はちょうど60枚とする。
      A1.2:
        origin: ruling
        en: A deck may hold any number of copies of a card. The option max_copies limits the copies of cards other than energy.
        ja: 同じカードは何枚でも入れられる。オプションmax_copiesでエナジー以外の上限を決められる。
      A1.3:
        origin: printed
        en: Every card is an animal, an energy, an event, a field or an item, and some items are equipment.
        ja: カードは動物、エナジー、イベント、フィールド、アイテムのいずれかで、アイテムの一部は装備品である。
      A1.4:
        origin: printed
        en: "An animal has a cost, an attack, a health and one diet: carnivore (red), herbivore (green), omnivore (yellow) or piscivore (blue). Energy comes as meat (red), plant (green) or fish (blue)."
        ja: 動物はコスト、攻撃力、体力と、肉食（赤）、植物食（緑）、雑食（黄）、魚食（青）のいずれかの食性を持つ。エナジーは肉食（赤）、植物（緑）、魚食（青）の3色。
      A1.5:
        origin: printed
        en: Each player has their own deck, hand, energy zone, battle zone and drop zone.
        ja: 山札、手札、エナジーゾーン、バトルゾーン、ドロップゾーンはプレイヤーごとにある。
      A1.6:
        origin: ruling
        en: A battle zone has room for 5 animals, or as many as the option battle_zone_size says. While it is full no animal can be played, and effects add none.
        ja: バトルゾーンの枠は5体分（オプションbattle_zone_sizeで変更できる）。枠が埋まっている間は動物をプレイできず、効果でも増えない。
      A1.7:
        origin: ruling
        en: Only its owner sees a hand or knows a deck's list, and nobody knows a deck's order. How many cards they hold is open, and so is every other zone. A hand can be of any size.
        ja: 手札とデッキの内容は持ち主だけが知り、山札の順番は誰も知らない。それぞれの枚数とほかのゾーンは公開情報。手札の枚数に上限はない。
      A1.8:
        origin: ruling
        en: In a new zone a card is a new object. Damage, stat changes and states stay behind.
        ja: ゾーンを移ったカードは別のものとして扱い、ダメージ、ステータスの変化、状態を引き継がない。
      A1.8r:
        origin: ruling
        since: 3
        en: An ability follows a card that it has itself transformed or revived. Wherever it meant that card, as in "this animal", "that animal" or "other", it now means the new object. To every other ability the card is new.
        ja: 生態は、自身が変身させたカードや、ドロップゾーンからバトルゾーンに出したカードを追跡する。「この動物」「その動物」「他の」などがそのカードを指していたなら、以後は新しい動物を指す。ほかの生態にとっては別のものである。
      A1.9:
        origin: ruling
        en: There are no diets or colours of energy but those of A1.4. A piscivore is an animal that eats fish and other water animals.
        ja: 食性とエナジーの色はA1.4に挙げたものがすべてである。魚食とは、魚やそのほかの水生動物を食べることをいう。
      A1.10:
        origin: ruling
        en: A token counts as an animal for all purposes. When it leaves the battle zone its abilities trigger as usual, and then it is gone.
        ja: トークンはあらゆる点で動物として扱う。バトルゾーンを離れるときは通常どおり生態が誘発し、その後消滅する。
      A1.11:
        origin: ruling
        since: 2
        en: A card that everyone saw go into a hand stays known to everyone for as long as it must still be there. When a card of its name leaves the hand openly, one copy fewer is known. When a card leaves unseen, as in a redraw, one copy fewer of every known card is. A rewind restores what was known at that point.
        ja: 全員に見えるかたちで手札に加わったカードは、手札に残っていると言い切れる間、公開情報として扱う。同名のカードが公開されて手札を離れると、判明している枚数は1枚減る。引き直しなどでカードが非公開のまま手札を離れると、その1枚ごとに、判明しているすべてのカードの枚数が1枚ずつ減る。巻き戻すと、その時点で判明していたカードに戻る。
      A1.12:
        origin: ruling
        since: 3
        en: A rewind or a takeback shuffles only the secret part of a deck. Cards that its owner had looked at, and that still lay on its top or bottom at the point gone back to, stay there in their order. Any other shuffle, or a judge's taking a card from the deck, makes all of it secret again.
        ja: 巻き戻しと待ったでシャッフルするのは、山札のうち並びが秘密の部分だけである。持ち主が見たカードのうち、戻った時点で山札の上か下にあったものは、その順のまま残る。それ以外のシャッフルをするか、ジャッジが山札からカードを抜くと、山札全体が再び秘密になる。
  - en: Setting up
    ja: 対戦の準備
    rules:
      A2.1:
        origin: printed
        en: Both players start at 20 life, shuffle, and draw seven cards.
        ja: 両者はライフ20で始め、山札を切って7枚を手札にする。
      A2.2:
        origin: printed
        en: Once, each player may put any of those cards back, shuffle, and draw the same number.
        ja: 各プレイヤーは1回に限り、任意の手札を山札に混ぜ直して同じ枚数を引ける。
      A2.3:
        origin: ruling
        en: Neither redraw waits for the other. The opponent is told how many cards were redrawn, and no more.
        ja: 引き直しは各自が独立に、どちらからでも行える。相手に伝わるのは枚数だけ。
      A2.4:
        origin: printed
        en: After the redraws chance picks who goes first. The other player receives an Instant Energy.
        ja: 引き直しの後、先攻を無作為に決める。後攻はインスタントエナジーを受け取る。
      A2.4r:
        origin: ruling
        since: 2
        en: A game can be created with the seat that goes first, so that the loser of a match's last game can. Chance then picks nothing.
        ja: マッチで前の対戦の敗者を先攻にできるよう、対戦の作成時に先攻の席を指定できる。その場合、先攻は無作為には決めない。
      A2.5:
        origin: ruling
        en: The Instant Energy is an open token in no zone. It pays for 1 energy of any colour, once. Using it is not the turn's charge.
        ja: インスタントエナジーはどのゾーンにも属さない公開のトークンで、好きな色のエナジー1つ分として1回だけ使える。そのターンのチャージには数えない。
  - en: A turn
    ja: ターン
    rules:
      A3.1:
        origin: printed
        en: As a turn starts its player readies all their exhausted cards and draws one, except that there is no draw in the game's first turn.
        ja: ターン開始時、手番のプレイヤーは消耗したカードをすべて起こして1枚引く。ただし対戦の最初のターンは引かない。
      A3.2:
        origin: printed
        en: Until they end the turn, its player charges, plays cards, attacks and uses abilities in whatever order they like.
        ja: 手番のプレイヤーはターンを終えるまで、チャージ、プレイ、攻撃、生態の使用を好きな順で行う。
      A3.3:
        origin: printed
        en: Once in each of their turns a player may charge an energy card from hand into their energy zone, ready for use.
        ja: 自分のターンごとに1回、手札のエナジー1枚をチャージできる。そのエナジーはすぐに使える。
      A3.4:
        origin: printed
        en: To pay a cost, exhaust as many ready energy. Any colour pays for an omnivore.
        ja: コストは、同じ数の起きているエナジーを消耗させて支払う。雑食動物は色を問わない。
      A3.4r:
        origin: ruling
        en: All the changes to a card's cost are added together, in no order. Only the total is kept from going below 0, so a cost of 1 that is lowered by 2 and raised by 1 is 0.
        ja: カードのコストの増減は、順序を問わずすべて合計する。0未満を0とするのは合計に対してだけなので、コスト1のカードが2減って1増えるとコストは0になる。
      A3.5:
        origin: ruling
        en: Other animals are paid for wholly in their own colour. Any colour pays for events, fields, items and energy skills.
        ja: 雑食以外の動物のコストは全額をその色で支払う。イベント、フィールド、アイテム、エナジースキルは色を問わない。
      A3.6:
        origin: ruling
        en: A player may name the energy that pays, for a triggered ability too. If they do not, it comes from the allowed colour with the most ready (on a tie meat, then plant, then fish), then from the next such colour when that runs out, and last from the Instant Energy.
        ja: 支払うエナジーは、誘発した生態のコストも含めて指定できる。指定がなければ、使える色のうち起きている数が最も多い色（同数なら肉食、植物、魚食の順）から支払い、足りなければ次の色、最後にインスタントエナジーを使う。
        before:
          3:
            en: A player may name the energy that pays. If they do not, it comes from the allowed colour with the most ready (on a tie meat, then plant, then fish), then from the next such colour when that runs out, and last from the Instant Energy.
            ja: 支払うエナジーは指定できる。指定がなければ、使える色のうち起きている数が最も多い色（同数なら肉食、植物、魚食の順）から支払い、足りなければ次の色、最後にインスタントエナジーを使う。
      A3.7:
        origin: printed
        en: Once used, an event or an item that is not equipment is put in the drop zone.
        ja: イベントは、使い終えるとドロップゾーンに置く。アイテムも、装備品でなければ同じようにする。
      A3.7r:
        origin: ruling
        en: '"When played" marks what an event, an item, equipment or a field does once it has been played and paid for. It works once, for the player who played the card.'
        ja: 【使用したとき】は、イベント、アイテム、装備品、フィールドをプレイしてコストを支払った後に行う効果を表す。プレイしたプレイヤーのために1回だけ働く。
      A3.8:
        origin: printed
        en: A field lies in the field zone and works on both players. There are many kinds, such as forest, grassland, sea, river, island, desert, tropical and cold.
        ja: フィールドはフィールドゾーンに残り、両者に作用する。森、草原、海、川、島、砂漠、熱帯、寒冷など、さまざまな種類がある。
      A3.8r:
        origin: ruling
        since: 2
        en: A field in the field zone is both players'. Either may use its optional abilities in their own turn. An ability that names a side, by what it looks at or works on or by having a cost, works once from each side. One that names none works once, and the turn player makes its choices. What a field does as it is played, or from the drop zone, is its owner's alone.
        ja: フィールドゾーンのフィールドは両者のものとして扱う。【任意】の効果は、どちらのプレイヤーも自分のターンに使える。「自分」「相手」を参照する効果とコストのある効果は、各プレイヤーの側から1回ずつ働く。どちらも参照しない効果は1回だけ働き、選択は手番のプレイヤーが行う。プレイに伴う効果とドロップゾーンから働く効果は、持ち主だけのものである。
      A3.9:
        origin: ruling
        en: The players share one field zone. As a new field arrives the old one goes to its owner's drop zone. The water fields are sea, river and island. A card can also be of a kind of its designer's own, which is not water.
        ja: フィールドゾーンは両者で1つ。新しいフィールドが出ると同時に、前のものは持ち主のドロップゾーンに行く。海、川、島を水のフィールドと呼ぶ。カードの作者は独自の種類も作れるが、それは水のフィールドではない。
        before:
          3:
            en: The players share one field zone. As a new field arrives the old one goes to its owner's drop zone. The water fields are sea, river and island. A card can be of only the eight kinds that A3.8 names.
            ja: フィールドゾーンは両者で1つ。新しいフィールドが出ると同時に、前のものは持ち主のドロップゾーンに行く。海、川、島を水のフィールドと呼ぶ。カードに指定できる種類は、A3.8に挙げた8つに限る。
      A3.10:
        origin: ruling
        en: "An event or item whose first effect chooses a target cannot be played when there is none. An animal can be played, and an ability used, all the same: it does what it can."
        ja: 最初の効果で対象を選ぶイベントやアイテムは、対象がなければプレイできない。動物のプレイと生態の使用は対象がなくてもでき、可能な範囲で処理する。
      A3.11:
        origin: ruling
        en: At a turn's end the opponent may get a window. Then effects for the turn expire, and damage too under the option damage_heals; the check runs; waiting abilities resolve; and the next turn starts. If those abilities made a new effect for the turn, the steps from the expiry on are first repeated. The turn's draw is followed by a check.
        ja: ターン終了時、相手に割り込みの機会があれば先に処理する。次にそのターン限りの効果（オプションdamage_healsではダメージも）が消え、チェックを行い、待機中の生態を解決してから次のターンに入る。その生態でターン限りの効果が新たに生じたら、先に効果が消える手順から繰り返す。ターン開始時のドローの後にもチェックを行う。
  - en: Attacks and battles
    ja: 攻撃とバトル
    rules:
      A4.1:
        origin: printed
        en: An animal that was played this turn, or is exhausted, cannot attack.
        ja: このターンにプレイされた動物と、消耗している動物は攻撃できない。
      A4.2:
        origin: printed
        en: The attacker's controller aims it at an opposing animal or at the opponent. There is no blocking.
        ja: 攻撃先は相手の動物か相手プレイヤーから攻撃側が選ぶ。ブロックはない。
      A4.3:
        origin: printed
        en: A player who is attacked loses as much life as the attacker has attack. This is no battle.
        ja: 攻撃を受けたプレイヤーは攻撃力と同じだけライフを失う。これはバトルに当たらない。
      A4.4:
        origin: printed
        en: In a battle each animal deals its attack to the other as damage. One whose damage reaches its health is destroyed and put in the drop zone.
        ja: バトルでは双方が自分の攻撃力と同じダメージを与え合う。ダメージが体力に達した動物は破壊され、ドロップゾーンに行く。
      A4.5:
        origin: printed
        en: After its attack the attacker is exhausted.
        ja: 攻撃を終えた動物は消耗する。
      A4.6:
        origin: ruling
        en: "An attack goes: declaration, at which a diver surfaces; on-attack abilities; the defender's window; on-battle abilities; damage, Poison and Bite all at once; exhaustion. The check runs and waiting abilities resolve after each step of abilities, after each action in the window and at the end. If either side has left or the attacker is bound by then, no damage is dealt, but the attacker is still exhausted."
        ja: 攻撃は、宣言（潜水中なら浮上）、【攻撃するとき】の生態、防御側の割り込み、【バトルするとき】の生態、ダメージと毒と咬合力（同時）、消耗の順に進む。生態の各段階の後、割り込みの各行動の後、最後にチェックを行い、待機中の生態を解決する。ダメージの前にどちらかが場を離れるか攻撃側が拘束されたらダメージは発生しないが、攻撃側は消耗する。
      A4.6r:
        origin: ruling
        since: 3
        en: In an ability that an attack or a battle has triggered, the other side is whatever is now on the other side of that attack, even if it has since transformed.
        ja: 攻撃やバトルで誘発した生態の「バトル相手」「攻撃対象」は、その攻撃で今相手側にいるものを指す。誘発した後に変身していても同じである。
      A4.7:
        origin: ruling
        en: Damage is kept between turns, unless the option damage_heals clears it as each ends. An exhausted animal can be attacked, and hits back. An attack of 0 is allowed. An animal that arrives by an effect waits a turn like a played one.
        ja: ダメージはターンをまたいで残る（オプションdamage_healsでは各ターン終了時に消える）。消耗中の動物も攻撃の対象になり、ダメージを返す。攻撃力0でも攻撃できる。効果で登場した動物も、そのターンは攻撃できない。
  - en: Equipment
    ja: 装備品
    rules:
      A5.1:
        origin: printed
        en: You put equipment on yourself or on an animal of yours. An animal adds the equipment's stats to its own.
        ja: 装備品は自分か自分の動物に付ける。動物は装備品の分だけステータスが上がる。
      A5.2:
        origin: printed
        en: A player who wears equipment gains its health as life, and has its attack. With attack, a player may attack the opponent's animals but not the opponent.
        ja: 装備したプレイヤーはその体力をライフとして得て、その攻撃力を持つ。攻撃力のあるプレイヤーが攻撃できるのは相手の動物だけである。
      A5.3:
        origin: printed
        en: A player can drop what they wear whenever they like, and gives back the life that came with it.
        ja: プレイヤーは自分が付けている装備品を好きなときに外してドロップでき、その際に得ていたライフを失う。
      A5.4:
        origin: ruling
        en: The life is lost however the equipment goes, even if that loses the game. The loss is not damage.
        ja: 効果で装備品を失った場合も同じくライフを失い、それで敗北することもある。これはダメージではない。
      A5.5:
        origin: ruling
        en: There is no limit to the pieces on one bearer. Those on an animal cannot be dropped or moved at will, and go to the drop zone whenever the animal leaves.
        ja: 装備できる数に上限はない。動物の装備品は任意に外したり付け替えたりできず、その動物が場を離れるとドロップゾーンに行く。
      A5.6:
        origin: ruling
        en: A player can attack once a turn, starting with the turn of equipping, and takes the animal's attack as damage. On-battle abilities, Poison and Bite play no part, but Flying and Dive protect. A player who is attacked never strikes back.
        ja: プレイヤーは装備したターンから1ターンに1回攻撃でき、動物の攻撃力分のダメージを受ける。【バトルするとき】の生態、毒、咬合力は働かないが、飛行と潜水は有効。攻撃されたプレイヤーは反撃しない。
  - en: Abilities
    ja: 生態
    rules:
      A6.1:
        origin: printed
        en: "On enter: it works once the animal is in the battle zone."
        ja: 【登場したとき】：その動物がバトルゾーンに出た後に働く。
      A6.1r:
        origin: ruling
        since: 3
        en: Animals that one effect brings arrive together, so each of them sees the others enter.
        ja: 1つの効果で登場する動物は同時に登場する。したがって、それぞれがほかの動物の登場について誘発する。
      A6.2:
        origin: printed
        en: "On drop: it works when the card is destroyed or is dropped from hand."
        ja: 【ドロップしたとき】：そのカードが破壊されるか、手札からドロップされると働く。
      A6.3:
        origin: printed
        en: "On destroyed: it works when a battle or an effect destroys the animal."
        ja: 【破壊されたとき】：バトルでも効果でも、その動物が破壊されると働く。
      A6.4:
        origin: printed
        en: "On play: it works as the card is about to be played."
        ja: 【プレイするとき】：そのカードをプレイする直前に働く。
      A6.5:
        origin: printed
        en: "On attack: it works when the animal declares an attack, on an animal or a player, in its controller's turn."
        ja: 【攻撃するとき】：持ち主のターンにその動物が攻撃を宣言すると、攻撃先を問わず働く。
      A6.6:
        origin: printed
        en: "On battle: it works in anyone's turn when the animal battles another, and not against a player."
        ja: 【バトルするとき】：どちらのターンでも動物同士のバトルで働く。相手がプレイヤーなら働かない。
      A6.7:
        origin: printed
        en: "Drop zone: its owner can use it at will while the card lies in the drop zone."
        ja: 【ドロップゾーン】：カードがドロップゾーンにある間、持ち主が任意に使える。
      A6.8:
        origin: printed
        en: "Optional: its controller can use it at will, but only in their own turn."
        ja: 【任意】：持ち主が自分のターン中に限って任意に使える。
      A6.9:
        origin: printed
        en: "Continuous: it works in every turn for as long as the card is in the battle zone."
        ja: 【永続】：カードがバトルゾーンにある間、どちらのターンでも常に働く。
      A6.9r:
        origin: ruling
        en: Equipment and fields can have continuous abilities too. Those work for as long as the equipment has a bearer, or the field is in the field zone.
        ja: 装備品とフィールドも【永続】の効果を持つことがある。装備品なら装備されている間、フィールドならフィールドゾーンにある間働く。
      A6.10:
        origin: printed
        en: An energy skill costs the energy that its circled number shows, such as 1 for ①. The Instant Energy can pay for it.
        ja: エナジースキルは丸数字の数（①なら1）だけエナジーを支払って使う。支払いにはインスタントエナジーも充てられる。
      A6.11:
        origin: ruling
        en: Out of turn, drop-zone abilities are used in windows, which come after an attack is declared and when the opponent ends the turn. The game waits while the player acts, until they pass or have nothing left to do; they can also pass for the rest of the turn. A window opens only if open facts let them use such an ability. Worn equipment can be dropped in one's own window, or in either turn while the game waits for no choice or window.
        ja: 相手のターンの【ドロップゾーン】の生態は、攻撃宣言の後と相手のターン終了時にある割り込みの機会に使う。パスするか、できることがなくなるまで対戦は止まる。そのターンの残りをまとめてパスしてもよい。機会が生じるのは、公開情報から見て使える生態がある場合だけ。自分が付けている装備品は、自分の割り込み中か、選択も割り込みも待っていないときなら、どちらのターンでもドロップできる。
      A6.12:
        origin: ruling
        en: "Unless it says otherwise, each optional or drop-zone ability of a card can be used once a turn, even in the turn of arrival, and does not exhaust the animal. A triggered ability must be used, unless it says \"may\" or has a cost: then its controller is asked when it resolves."
        ja: 【任意】と【ドロップゾーン】の生態は、特に記載がなければカードごとに1ターンに1回、登場したターンから使え、動物は消耗しない。誘発する生態は強制だが、「してもよい」とあるかコストがある場合は、解決時に使うかどうかを選ぶ。
      A6.13:
        origin: ruling
        en: An on-play ability works only when its card is played from hand, before payment, and so can change the cost or add one. An on-enter ability works however the animal came. A card that goes from the deck to the drop zone triggers nothing.
        ja: 【プレイするとき】の生態は手札からプレイする場合にだけ支払いの前に働き、コストを変えたり追加したりできる。【登場したとき】の生態は出方を問わず働く。山札から直接ドロップゾーンに置かれたカードは何も誘発しない。
      A6.13r:
        origin: ruling
        en: A card's cost in energy is fixed when it is played, both with its on-play ability and without. What happens before payment does not change it, even if the card that lowered it is destroyed to pay for that ability.
        ja: カードのエナジーのコストは、【プレイするとき】の生態を使う場合も使わない場合も、プレイした時点で確定する。支払いまでに何が起きても変わらず、コストを下げていたカードをその生態のコストとして破壊しても同じである。
      A6.14:
        origin: ruling
        en: Effect damage is the damage that an ability or a card deals, and abilities can react to it. Attacks, battles, Brawl and Bite deal none.
        ja: 効果ダメージとは生態やカードの効果が与えるダメージで、これに反応する生態もある。攻撃、バトル、闘争、咬合力によるものは含まない。
      A6.15:
        origin: printed
        en: An increase such as +2/+1 stays until the animal is destroyed, if its card gives no other duration.
        ja: +2/+1などの上昇は、期間の記載がなければその動物が破壊されるまで残る。
      A6.16:
        origin: printed
        en: A bound animal neither attacks nor uses abilities, but still takes up its place in the battle zone.
        ja: 拘束された動物は攻撃も生態の使用もできないが、バトルゾーンの枠は占め続ける。
      A6.17:
        origin: ruling
        en: Binding is for good, unless its card gives a duration. It switches off all the animal's abilities and keywords, those waiting in the queue too, and ends a dive. Stat changes and equipment stats stay, and the animal still hits back.
        ja: 拘束は期間の記載がなければずっと続く。待機中のものも含めてすべての生態とキーワードが止まり、潜水も解ける。ステータスの変化と装備品の数値は残り、攻撃されればダメージを返す。
      A6.18:
        origin: printed
        en: Excluding a card neither destroys it nor puts it in the drop zone, so its on-destroyed and on-drop abilities do not work.
        ja: 排除されたカードは破壊されたことにならず、ドロップゾーンも経由しないため、【破壊されたとき】と【ドロップしたとき】の生態は誘発しない。
      A6.19:
        origin: ruling
        en: Decreases last as increases do. An attack below 0 counts as 0. Damage stays when health falls, so an animal can die of losing a bonus. Healing takes damage off an animal, or adds to a player's life without limit.
        ja: 低下の期間は上昇と同じ。0未満の攻撃力は0として扱う。体力が下がってもダメージは残るので、上昇を失って破壊されることがある。回復は動物ならダメージを取り除き、プレイヤーならライフを増やす（20を超えてよい）。
      A6.20:
        origin: ruling
        en: An ability's controller makes its choices, unless it names someone else. Nobody is asked when a choice among open things has one outcome, as among identical cards in one energy or drop zone, but a choice among hidden cards is always asked.
        ja: 生態の選択は、特に記載がなければその持ち主が行う。公開されたものからの選択で結果が1通りなら(同じエナジーゾーンやドロップゾーンの同一カードから選ぶ場合など)尋ねずに進め、非公開のカードからの選択は必ず尋ねる。
      A6.21:
        origin: ruling
        en: The conditions and amounts of a continuous ability use values from before any continuous ability is applied.
        ja: 【永続】の生態の条件と数値は、どの【永続】の生態も適用する前の値で判定する。
      A6.22:
        origin: ruling
        en: A search is allowed to find nothing. If not every card qualified, what is found is shown. The deck is then shuffled. Of a hidden zone, conditions and amounts read only the size.
        ja: 山札から探すときは何も見つけなくてもよい。条件付きで探したカードは公開し、最後に山札を切り直す。条件や数値が非公開のゾーンについて参照できるのは枚数だけ。
  - en: Keywords
    ja: キーワード
    rules:
      A7.1:
        origin: printed
        en: "Swift: the animal can attack in the turn of its arrival."
        ja: 俊足：登場したターンから攻撃できる。
      A7.2:
        origin: printed
        en: "Rush: in the turn of its arrival the animal can attack animals, but not the opponent."
        ja: 突進：登場したターンから、相手の動物に限って攻撃できる。
      A7.3:
        origin: printed
        en: "Swim: the animal has Swift whenever the field is water, whichever of them came first."
        ja: 遊泳：水のフィールドがある間は俊足を持つ。フィールドが後から出た場合も同じ。
      A7.4:
        origin: printed
        en: "Brawl: as it enters, the animal battles an opposing animal, able to attack or not. This is an attack and not effect damage."
        ja: 闘争：登場すると、攻撃できる状態かどうかを問わず相手の動物1体とバトルする。これは攻撃であり、効果ダメージではない。
      A7.4r:
        origin: ruling
        en: "A brawl must happen if it has a legal target. It is a whole attack (A4.6): Flying and Dive protect, on-attack abilities work in the controller's turn, and the brawler ends exhausted. It starts once no ability waits and no attack is under way, and several go in order of arrival."
        ja: 闘争は攻撃できる相手がいれば必ず行う。A4.6の手順にすべて従うので、飛行と潜水は有効で、持ち主のターンなら【攻撃するとき】の生態も働き、最後に消耗する。待機中の生態と進行中の攻撃がなくなってから始め、複数あれば登場順に行う。
      A7.5:
        origin: printed
        en: "Flying: the animal can be attacked only by one with Flying or Reach. Effects target and damage it as usual."
        ja: 飛行：この動物を攻撃できるのは飛行か到達を持つ動物だけ。効果の対象には通常どおりなり、効果ダメージも通る。
      A7.6:
        origin: printed
        en: "Reach: the animal can attack those with Flying."
        ja: 到達：飛行を持つ動物にも攻撃が届く。
      A7.7:
        origin: printed
        en: "Dive: entering while the field is water, the animal submerges. It can then be neither attacked nor targeted, and is not counted as in play. It surfaces when it attacks or the field stops being water, but not for being exhausted."
        ja: 潜水：水のフィールドがあるときに登場すると潜る。その間は攻撃されず、効果の対象にもならず、場の動物として数えない。この動物が攻撃したとき、またはフィールドが水でなくなったときに浮上する。消耗しても浮上しない。
      A7.7r:
        origin: ruling
        en: No other card's effect touches a submerged animal, whoever controls it and whether it is targeted, random, for an area or continuous. The animal's own abilities work. It keeps its place and its equipment, and gets no more, but an effect can still be aimed at that equipment. It stays down when water replaces water, and does not go down for water that comes later.
        ja: 潜水中の動物には、敵味方や対象指定、ランダム、全体、永続の別を問わず、ほかのカードの効果が及ばない。自身の生態は働く。枠と装備品は保つが、新たな装備はできない（装備品そのものは効果の対象になる）。水のフィールド同士の入れ替えでは浮上せず、後から水のフィールドが出ても潜らない。
      A7.8:
        origin: printed
        en: "Bite: when the animal destroys another in battle, attacking or attacked, the part of its attack beyond that animal's health is dealt to the opponent. It is not effect damage."
        ja: 咬合力：攻撃側でも防御側でも、バトルで動物を破壊すると、その体力を上回った攻撃力が相手プレイヤーへのダメージになる。効果ダメージには当たらない。
      A7.8r:
        origin: ruling
        en: Bite is measured against the health that was left just before the damage. It works though the biter dies as well. Poison adds nothing to it.
        ja: 咬合力はダメージ直前の残り体力を基準にする。自身が同時に破壊されても働く。毒によって超過分が増えることはない。
      A7.9:
        origin: printed
        en: "Poison: any animal that this one battles is destroyed, regardless of health, even by an attack of 0."
        ja: 毒：バトルの相手の動物は、残り体力がいくつでも、こちらの攻撃力が0でも破壊される。
      A7.9r:
        origin: ruling
        en: Poison works in defence as in attack.
        ja: 毒は攻撃したときも攻撃されたときも働く。
      A7.10:
        origin: ruling
        en: "Guard, a keyword of Gyoji's own: an attacker that could attack an opposing animal with Guard must attack one. Brawl and an armed player obey it, and effects do not."
        ja: 守護（Gyoji独自のキーワード）：守護を持つ相手の動物を攻撃できるなら、攻撃先はその中から選ばなければならない。闘争とプレイヤーの攻撃もこれに従うが、効果は従わない。
  - en: Order, and the end
    ja: 処理の順序と決着
    rules:
      A8.1:
        origin: ruling
        en: A check follows each whole action, ability or battle. It looks first for a player who has lost, then destroys together all animals with fatal damage or struck by Poison, and repeats until nothing changes. The next waiting ability starts only after it. An effect that destroys does not wait for it.
        ja: 行動、生態、バトルが1つ終わるたびにチェックを行う。まず敗北を判定し、次に致死ダメージや毒を受けた動物を同時に破壊し、変化がなくなるまで繰り返す。待機中の生態はその後に始める。「破壊する」効果はチェックを待たずに破壊する。
      A8.2:
        origin: ruling
        en: Triggered abilities resolve in the order of their triggering. Of those triggered together the turn player's go first; then cards in play, oldest first, before other cards in the order of their moving; then the order on the card. An ability resolves though its card has left, using the card's last values.
        ja: 誘発した生態は誘発した順に解決する。同時なら手番のプレイヤーのものを先にし、次に場に出た順（場になかったカードはその後に移動した順）、最後にカードの記載順とする。カードが場を離れていても、直前の値を使って解決する。
      A8.3:
        origin: printed
        en: A player with 0 life or less loses.
        ja: ライフが0以下のプレイヤーは負けとなる。
      A8.4:
        origin: printed
        en: A player with no cards in their deck loses.
        ja: 山札がなくなったプレイヤーは負けとなる。
      A8.5:
        origin: ruling
        en: Drawing the last card loses. A player whose life or deck has touched 0 loses at the next check, whatever happened since. If both do, the game is drawn. After the end nothing happens.
        ja: 最後の1枚を引いた時点で負けとなる。ライフか山札が一度でも0になったプレイヤーは次のチェックで敗北する。両者同時なら引き分け。決着の後は何も起きない。
      A8.6:
        origin: ruling
        en: The game is drawn as endless if one action, with the answers to its choices, leads to over 10,000 events or effect steps, or if the game holds over 1,000 objects. No number goes beyond ±1,000,000.
        ja: 1つの行動（その選択への回答を含む）から10,000を超える出来事か効果の処理が生じた場合、またはオブジェクトが1,000を超えた場合は、無限ループとみなして引き分けとする。数値は±1,000,000で止まる。
      A8.6r:
        origin: ruling
        en: For that limit each effect, each triggered ability and each of their conditions is a step, and so is each continuous effect and condition whenever stats are worked out again. Waiting abilities and brawls count as objects.
        ja: この上限では、効果、誘発した生態、それらの条件をそれぞれ1回の処理と数え、ステータスを計算し直すたびに永続の効果と条件も同様に数える。待機中の生態と闘争はオブジェクトに含める。
      A8.6s:
        origin: ruling
        en: Working out one command may take 400,000 steps, each about the work of looking at one card, and its events may take 7 MiB. A command that is too much work to check is refused. One that passes either limit as it is carried out draws the game as endless, and so does a transformation while a player has over 200 cards in hand, deck, drop zone and exclusion.
        ja: 1つのコマンドの処理に使える計算は400,000ステップ（1ステップはカード1枚を調べる程度）まで、その出来事の記録は7 MiBまでとする。合法かどうかの確認だけで上限を超えるコマンドは拒否する。実行中にどちらかの上限を超えた場合と、手札、山札、ドロップゾーン、排除されたカードの合計が200枚を超えるプレイヤーがいるときに変身が起きた場合は、無限ループとみなして引き分けとする。
        before:
          2:
            en: Working out one command may take 4,000,000 steps, each about the work of looking at one card, and its events may take 7 MiB. A command that is too much work to check is refused. One that passes either limit as it is carried out draws the game as endless.
            ja: 1つのコマンドの処理に使える計算は4,000,000ステップ（1ステップはカード1枚を調べる程度）まで、その出来事の記録は7 MiBまでとする。合法かどうかの確認だけで上限を超えるコマンドは拒否する。実行中にどちらかの上限を超えたら、無限ループとみなして引き分けとする。
      A8.7:
        origin: ruling
        en: A player can concede at any moment. In a game with clocks, a player whose time runs out loses.
        ja: 投了はいつでもできる。持ち時間のある対戦では、時間が切れたプレイヤーの負けとなる。
  - en: Gyoji's own additions to the cards
    ja: Gyojiが独自に加えたカードの仕組み
    rules:
      A9.1:
        origin: ruling
        en: An ability that watches triggers once for each animal of its description to which its timing happens, in place of its own card. One that watches effect damage can watch players too. The watcher must be in play and unbound, and sees itself unless it says "other". One that is destroyed together with others, or earlier in the same check, still sees them all. A submerged animal is not seen. The order is that of A8.2.
        ja: ほかのものを見張る生態は、自身の代わりに、記載に合う動物にその出来事が起きるたびに1体につき1回誘発する。効果ダメージについてはプレイヤーも見張れる。見張るカードは場にあり、拘束されていないことが必要で、「他の」とない限り自身も含める。同時に、または同じチェックの中で先に破壊された場合も、そのすべてについて誘発する。潜水中の動物については誘発しない。順序はA8.2に従う。
      A9.2:
        origin: ruling
        en: In an ability that watches, "that animal" or "that player" is the one that triggered it. A destroyed animal is by then its card in the drop zone, and gives the values that it last had in play.
        ja: 見張る生態の「その動物」「そのプレイヤー」は、その生態を誘発させたものを指す。破壊された動物ならドロップゾーンにあるそのカードを指し、数値は場を離れる直前のものを使う。
      A9.3:
        origin: ruling
        en: Abilities for a turn's start and end trigger on their controller's turns only. Those for the start trigger after the draw and its check, and those for the end resolve before the opponent's window.
        ja: ターンの始まりと終わりの生態は、持ち主のターンにだけ誘発する。始まりのものはドローとそのチェックの後に誘発し、終わりのものは相手の割り込みの機会の前に解決する。
      A9.4:
        origin: ruling
        en: An animal that transforms becomes a new object of the named card, in its place, and stays that card wherever it goes. It keeps its equipment, its exhaustion, its age in the order of triggers, its part in an attack under way, a waiting brawl if it still has Brawl, and its right to attack. So it keeps its turn of arrival and, if that is this turn, any Swift or Rush that it had, until the turn ends. It loses its damage, stat changes and other states. Transforming triggers nothing.
        ja: 変身した動物は、同じ位置で指定のカードの新しい動物になり、その後どのゾーンに移ってもそのカードのままである。装備品、消耗の状態、誘発の順序を決める場に出た順、進行中の攻撃、待機中の闘争（変身後も闘争を持つ場合）、攻撃する権利は引き継ぎ、ダメージ、ステータスの変化、そのほかの状態は失う。登場したターンは変わらず、それがこのターンなら、登場したターンに攻撃できる効果もターン終了時まで残る。変身は何も誘発しない。
        before:
          3:
            en: An animal that transforms becomes a new object of the named card, in its place, and stays that card wherever it goes. It keeps its equipment, its exhaustion, its part in an attack under way and its right to attack. So it keeps its turn of arrival and, if that is this turn, any Swift or Rush that it had, until the turn ends. It loses its damage, stat changes and other states. Transforming triggers nothing.
            ja: 変身した動物は、同じ位置で指定のカードの新しい動物になり、その後どのゾーンに移ってもそのカードのままである。装備品、消耗の状態、進行中の攻撃、攻撃する権利は引き継ぎ、ダメージ、ステータスの変化、そのほかの状態は失う。登場したターンは変わらず、それがこのターンなら、登場したターンに攻撃できる効果もターン終了時まで残る。変身は何も誘発しない。
      A9.5:
        origin: ruling
        en: An ability that says "choose one" does one of its effects. Its controller chooses as it resolves, after paying its cost, among the effects whose conditions hold. An effect with no target can be chosen, and does nothing.
        ja: 「1つを選ぶ」生態は、効果のうち1つだけを行う。持ち主が解決時にコストを支払った後、条件を満たす効果の中から選ぶ。対象のない効果も選べるが、何も起きない。
      A9.6:
        origin: ruling
        en: Prevention takes its amount off each damage that the animal or player would take, of whatever kind, and several add up. It lasts as an increase does, and on a player for good if it has no duration. Damage that is wholly prevented triggers nothing. Bite is measured from the damage that is left. Poison, and life that is paid or lost with equipment, are not prevented.
        ja: 軽減は、その動物やプレイヤーが受けるダメージを種類を問わず毎回その数だけ減らし、複数あれば合計する。期間は上昇と同じで、プレイヤーへの軽減は期間の記載がなければずっと続く。すべて軽減されたダメージは何も誘発しない。咬合力は軽減後のダメージで計算する。毒、ライフの支払い、装備品とともに失うライフは軽減できない。
      A9.7:
        origin: ruling
        en: An animal has destroyed another in battle if the check after their battle destroys that one for its damage or Poison. This triggers in attack and in defence, even if both fall.
        ja: バトル直後のチェックで、バトルの相手がダメージか毒によって破壊されたとき、「バトルで動物を破壊した」ことになる。攻撃側でも防御側でも、相打ちでも誘発する。
      A9.8:
        origin: ruling
        en: A player who looks at the top of their deck sees those cards, and the opponent learns only how many. They may take fewer than the card allows, or none. If not every card qualified, what is taken is shown. The rest keep their order, and the deck is not shuffled. After a rewind to their choice they see the same cards (A1.12).
        ja: 山札の上を見るのは持ち主だけで、相手に伝わるのは枚数だけである。選ぶ枚数は記載より少なくても0枚でもよい。条件付きで選んだカードは公開する。残りは順番を変えず、山札はシャッフルしない。この選択の直前に巻き戻した場合は、同じカードをもう一度見る（A1.12）。
        before:
          3:
            en: A player who looks at the top of their deck sees those cards, and the opponent learns only how many. They may take fewer than the card allows, or none. If not every card qualified, what is taken is shown. The rest keep their order, and the deck is not shuffled. A rewind to their choice shuffles the deck like any other, and they look afresh.
            ja: 山札の上を見るのは持ち主だけで、相手に伝わるのは枚数だけである。選ぶ枚数は記載より少なくても0枚でもよい。条件付きで選んだカードは公開する。残りは順番を変えず、山札はシャッフルしない。この選択の直前に巻き戻した場合は、ほかの巻き戻しと同じく山札をシャッフルし、改めて見る。
      A9.9:
        origin: ruling
        en: A card that asks for an animal's health means its current health, with damage not taken off. One that lists several descriptions with "or" is met by any of them, and a card that meets two counts once.
        ja: カードが指定する体力は、ダメージを差し引かない現在の体力である。「または」で並べた条件はどれか1つを満たせばよく、複数を満たすカードも1枚と数える。
      A9.10:
        origin: ruling
        en: A tag is a word that a card's designer puts on it, for other cards to ask for. It has no rules of its own, and a card has it in every zone, even while bound.
        ja: タグはカードの作者が付ける言葉で、ほかのカードが条件として参照する。それ自体にルールはなく、どのゾーンでも、拘束されていても失われない。
      A9.11:
        origin: ruling
        en: An effect that is aimed at "an animal or a player" can choose any animal that is not submerged, or either player, its own side included. Guard and Flying play no part.
        ja: 「動物1体かプレイヤー1人」を対象とする効果は、潜水中でないどの動物も、どちらのプレイヤーも選べる。自分の側も選べ、守護と飛行は関係しない。
      A9.12:
        origin: ruling
        en: An ability for taking damage triggers once for each damage of at least 1, even a fatal one, from an attack, a battle, Bite or an effect. One that watches it can watch players too. Poison, and life that is paid or lost with equipment, are not damage. It resolves after the check, so it saves nobody.
        ja: 【ダメージを受けたとき】の生態は、攻撃、バトル、咬合力、効果のどれによるかを問わず、1以上のダメージを受けるたびに1回誘発する。致死ダメージでも誘発し、見張る場合はプレイヤーも見張れる。毒、ライフの支払い、装備品とともに失うライフはダメージではない。解決はチェックの後なので、破壊や敗北は防げない。
      A9.13:
        origin: ruling
        en: Each half of binding can come by itself, and lasts as binding does. An animal that cannot attack keeps its abilities, hits back and still brawls, but an attack that it had already declared deals no damage. An animal that has lost its abilities is as A6.17 says, but can attack. It has no keywords, even those that it is given later.
        ja: 拘束の2つの効果は片方だけでも起こり、期間は拘束と同じである。「攻撃できない」動物は生態を保ち、ダメージを返し、闘争も行うが、そうなる前に宣言していた攻撃はダメージを与えない。生態を失った動物はA6.17に従うが、攻撃はできる。後から与えられたものも含めて、キーワードを持たない。
      A9.14:
        origin: ruling
        en: An effect can ask for the equipment on a player or on an animal, and can change the attack and health that equipment gives, though not below 0. The change lasts while the equipment stays on, unless it has a duration. A player who wears it gains or loses as much life as its health changes, and loses its present health when it goes.
        ja: 効果は、プレイヤーや動物が装備している装備品を指定でき、装備品が与える攻撃力と体力を変えられる（0未満にはならない）。期間の記載がなければ、装備されている間続く。装備しているプレイヤーのライフは装備品の体力が変わった分だけ増減し、装備品を失うとその時点の体力の分だけ減る。
      A9.15:
        origin: ruling
        en: Effects can put named counters on an animal, equipment or a field, and take off as many as there are. Counters are open, and have no rules of their own. They stay while the card is bound or has lost its abilities, and go when it leaves play or transforms. An ability of a card that has left reads those that it last had.
        ja: 効果は、動物、装備品、フィールドに名前の付いたカウンターを置いたり、ある分だけ取り除いたりできる。カウンターは公開情報で、それ自体にルールはない。拘束されても生態を失っても残り、場を離れるか変身するとなくなる。場を離れたカードについては、直前の個数を使う。

options:
  max_copies:
    rule: A1.2
    en: The most copies of one card other than energy that a deck may hold, from 1 to 60. The default, 0, is no limit.
    ja: エナジー以外の同じカードをデッキに入れられる上限（1〜60）。既定値の0は無制限。
  battle_zone_size:
    rule: A1.6
    en: How many animals a battle zone holds, from 1 to 20. The default is 5.
    ja: バトルゾーンに出せる動物の数（1〜20）。既定値は5。
  damage_heals:
    rule: A4.7
    en: Whether all damage on animals clears as each turn ends. By default it stays.
    ja: 各ターン終了時に動物のダメージを消すかどうか。既定では残る。
  first_seat:
    rule: A2.4r
    since: 2
    en: The seat that goes first, 0 or 1. By default chance picks.
    ja: 先攻の席（0か1）。既定では無作為に決める。

reasons:
  NO_LIFE:
    en: A player's life reached 0.
    ja: ライフが0になりました。
  NO_DECK:
    en: A player's deck ran out.
    ja: 山札がなくなりました。
  BOTH_LOST:
    en: Both players lost at once, so the game is drawn.
    ja: 両者が同時に敗北したため、引き分けです。
  ENDLESS:
    en: An action would not come to an end, so the game is drawn.
    ja: 処理が終わらないため、引き分けです。
  REDRAWS_FIRST:
    en: The first turn has not started. Answer the offer of a redraw, and wait for your opponent's answer.
    ja: 最初のターンはまだ始まっていません。引き直しに答え、相手の回答を待ってください。
  ALREADY_REDRAWN:
    en: You have had your redraw. Wait for your opponent's.
    ja: 引き直しは済んでいます。相手の回答を待ってください。
  NOT_YOUR_TURN:
    en: It is your opponent's turn. Wait for yours.
    ja: 相手のターンです。自分のターンを待ってください。
  CHOICE_WAITING:
    en: A choice is waiting. Answer it if it is yours, or wait for the answer.
    ja: 選択を待っています。自分の選択なら答え、相手の選択なら回答を待ってください。
  WINDOW_OPEN:
    en: A window is open. If it is yours, use a drop-zone ability or pass; otherwise wait.
    ja: 割り込みの機会の途中です。自分の番なら【ドロップゾーン】の生態を使うかパスし、そうでなければ待ってください。
  NO_WINDOW:
    en: You have no window now. Wait for an attack, the end of the turn or your own turn.
    ja: 今は割り込めません。攻撃宣言かターン終了、または自分のターンを待ってください。
  NO_CHOICE:
    en: No choice waits for you. Send one of the legal actions.
    ja: 答えるべき選択はありません。合法手のいずれかを送ってください。
  NOTHING_TO_PAY:
    since: 3
    en: You are not being asked to use an ability that costs energy. Send one of the legal actions.
    ja: エナジーを支払う生態を使うかどうかは、今は尋ねられていません。合法手のいずれかを送ってください。
  BAD_CHOICE:
    en: That does not answer the choice. Pick among its candidates, between its minimum and maximum.
    ja: 選択の答えになっていません。候補の中から、決められた数の範囲で選んでください。
  TOO_COSTLY:
    en: The cards in play make this too much work to check. Do something else, or end the turn.
    ja: 場のカードが複雑すぎて、この行動を確認できません。別の行動をするか、ターンを終了してください。
  NOT_IN_HAND:
    en: That card is not in your hand. Give the id of one that is.
    ja: そのカードは手札にありません。手札にあるカードのIDを指定してください。
  NOT_ENERGY:
    en: Only energy can be charged. Play this card instead.
    ja: チャージできるのはエナジーだけです。このカードはプレイしてください。
  ENERGY_IS_CHARGED:
    en: Energy is not played. Charge it instead.
    ja: エナジーはプレイできません。チャージしてください。
  ALREADY_CHARGED:
    en: You have charged this turn. Keep the card for your next.
    ja: このターンはチャージ済みです。次の自分のターンまで待ってください。
  BATTLE_ZONE_FULL:
    en: Your battle zone is full. Wait until an animal has left it.
    ja: バトルゾーンが埋まっています。枠が空くのを待ってください。
  NOT_ENOUGH_ENERGY:
    en: You have too little ready energy. Charge more, or wait until it readies.
    ja: 起きているエナジーが足りません。チャージするか、起きるのを待ってください。
  WRONG_COLOUR:
    en: This animal takes only energy of its own colour. Pay with that, or with the Instant Energy.
    ja: この動物には同じ色のエナジーが必要です。その色かインスタントエナジーで支払ってください。
  BAD_PAYMENT:
    en: The payment must be ready energy that adds up to the cost exactly. Correct it, or leave it out.
    ja: 支払いは、起きているエナジーでコストちょうどにしてください。指定を省くこともできます。
  CANNOT_PAY:
    en: You cannot pay all that this asks for. Wait until you can.
    ja: 必要なコストをすべては支払えません。支払えるようになるまで待ってください。
  NO_TARGET:
    en: This card has no target. Keep it until it has one.
    ja: このカードの対象がありません。対象ができるまで待ってください。
  BAD_TARGET:
    en: That cannot be the target. Name one from the legal actions, or none.
    ja: それは対象にできません。合法手にある対象を指定するか、指定を省いてください。
  SUBMERGED:
    en: That animal is submerged. Pick another target.
    ja: その動物は潜水中です。別の対象を選んでください。
  NOT_AN_ATTACKER:
    en: Attack with an animal in your battle zone, or with yourself.
    ja: 自分のバトルゾーンの動物か、自分自身で攻撃してください。
  NOT_A_DEFENDER:
    en: Attack an animal in the opposing battle zone, or your opponent.
    ja: 相手のバトルゾーンの動物か、相手プレイヤーを攻撃してください。
  JUST_ARRIVED:
    en: This animal arrived this turn. Attack with it in your next.
    ja: この動物は登場したばかりです。次の自分のターンに攻撃してください。
  EXHAUSTED:
    en: This animal is exhausted. Wait until it readies.
    ja: この動物は消耗しています。起きるのを待ってください。
  BOUND:
    en: This animal is bound. Use another.
    ja: この動物は拘束されています。別の動物を使ってください。
  RESTRAINED:
    en: An effect stops this animal from attacking. Attack with another.
    ja: この動物は効果により攻撃できません。別の動物で攻撃してください。
  SILENCED:
    en: This animal has lost its abilities. Use another's.
    ja: この動物は生態を失っています。別の動物の生態を使ってください。
  RUSH_ONLY:
    en: Rush does not reach the player in the turn of arrival. Attack an animal.
    ja: 突進では、登場したターンにプレイヤーを攻撃できません。動物を攻撃してください。
  OUT_OF_REACH:
    en: That animal has Flying. Attack it with Flying or Reach, or pick another target.
    ja: その動物は飛行を持っています。飛行か到達で攻撃するか、別の対象を選んでください。
  GUARDED:
    en: An opposing animal has Guard. Attack one with Guard.
    ja: 相手に守護を持つ動物がいます。守護を持つ動物を攻撃してください。
  UNARMED:
    en: You have no attack. Put on equipment that gives some.
    ja: 攻撃力がありません。攻撃力のある装備品を付けてください。
  ANIMALS_ONLY:
    en: A player cannot attack a player. Attack an animal.
    ja: プレイヤーはプレイヤーを攻撃できません。動物を攻撃してください。
  ALREADY_ATTACKED:
    en: You have attacked this turn. Wait for your next.
    ja: このターンは攻撃済みです。次の自分のターンを待ってください。
  NO_SUCH_ABILITY:
    en: Name a card of yours and one of its optional or drop-zone abilities, counting from 0.
    ja: 自分のカードと、その【任意】または【ドロップゾーン】の生態（0から数えます）を指定してください。
  WRONG_ZONE:
    en: This ability does not work from where its card is. Wait until the card is in the right zone.
    ja: この生態は今のゾーンでは使えません。カードが該当するゾーンに移ってから使ってください。
  ALREADY_USED:
    en: This ability has been used as often as a turn allows. Wait for another turn.
    ja: この生態はこのターンの使用回数に達しました。次のターン以降に使ってください。
  CONDITION_UNMET:
    en: This ability's condition does not hold. Wait until it does.
    ja: この生態の条件を満たしていません。満たしてから使ってください。
  NOT_WORN:
    en: Name equipment that you yourself wear. An animal's cannot be dropped.
    ja: 自分自身が付けている装備品を指定してください。動物の装備品はドロップできません。
