# The house rules, which hold for every game. A game's own rule book has this layout, and may add
#   options: {name: {rule: ID, en: …, ja: …}}
# `ja` and `reasons` are optional there, and so is `origin`, which is then `printed`.
# A game's rule, option or reason is written as its newest revision has it, and may add
#   since: 2                        it is new in revision 2
#   before: {2: {en: …, ja: …}}     it was worded so before revision 2
sections:
  - en: Holding a game
    ja: 対戦の運営
    rules:
      G1.1:
        origin: ruling
        en: A game's rules, options and cards are fixed when it is created, and so is the secret seed behind its shuffles.
        ja: ルール、オプション、カード、およびシャッフルの元になる秘密のシードは、対戦の作成時に確定する。
      G1.2:
        origin: ruling
        en: Each seat is taken once. Play starts when the last seat is taken.
        ja: 各席に着けるのは1回だけ。全員が着席すると対戦が始まる。
      G1.3:
        origin: ruling
        en: Moves are made only while the game is running.
        ja: 行動できるのは対戦中に限る。
      G1.4:
        origin: ruling
        en: A move is refused if another move or a remedy came after the version that its player saw. So of two moves for the same table, only the first counts. Moves that the game's rules call independent, such as redraws, do not count against each other. A takeback counts as a move, and an offer does not. An answer to an offer is also refused if an earlier offer has ended since that version. A concession is never refused for this.
        ja: プレイヤーが見たバージョンより後に別の行動や救済措置があった場合、その行動は受理しない。同じ局面に対する2つの行動は、先のものだけが有効となる。引き直しのように、ゲームのルールが互いに独立と定める行動は互いに妨げない。待ったの成立は行動として扱い、提案は扱わない。提案への返答は、そのバージョンより後に前の提案が終わっていた場合も受理しない。投了はこの理由では拒否しない。
      G1.5:
        origin: ruling
        en: A game that has not started can be cancelled, and expires if its seats are not taken in time.
        ja: 開始前の対戦は取り消せる。期限までに席が埋まらなければ失効する。
      G1.6:
        origin: ruling
        en: A game can be created to start from a given position, and is then marked as such.
        ja: 指定した局面から始まる対戦も作成できる。その対戦にはその旨を明示する。
      G1.7:
        origin: ruling
        en: Only the seats move and dispute, only judges apply remedies, and only the server acts on time limits. Players cannot cancel a game that a host created.
        ja: 行動と異議の申し立てを行うのは着席者、救済措置を行うのはジャッジ、期限を処理するのはサーバーに限る。ホストが作成した対戦をプレイヤーが取り消すことはできない。
      G1.8:
        origin: ruling
        en: A game can be created so that a seat which is not taken in time forfeits. If one player came they win, if more came they play (G7.5), and if nobody came nobody wins. Time during which no server was running does not count. A pause puts the deadline off, and so does time that is added for a seat that has not come. A judge can set the result of any game that ran out of time before it started.
        ja: 期限までに着席しなかった席を不戦敗とする対戦も作成できる。着席していたのが1人ならその者が勝ち、2人以上ならその者たちで対戦し(G7.5)、誰も来なければ勝者はいない。サーバーが停止していた時間は数えない。時計を止めるか、未着席の席に時間を加えると期限は延びる。開始前に期限が過ぎた対戦は、ジャッジが結果を決定できる。
      G1.9:
        origin: ruling
        en: A seat can make only the moves that the game's rules allow it.
        ja: 各席が行えるのは、ゲームのルールがその席に認める行動に限る。
      G1.10:
        origin: ruling
        en: A seat that concedes, or whose time runs out, loses.
        ja: 投了した席と、持ち時間が切れた席は負けとなる。
  - en: Clocks
    ja: 持ち時間
    rules:
      G2.1:
        origin: ruling
        en: The clock of every seat that the game waits for runs. A seat gains the increment with each move that the game was waiting for. Time during which no server was running is not charged.
        ja: 対戦が応答を待っている席の時計が進む。待たれていた行動をするたびに加算時間を得る。サーバーが停止していた時間は消費しない。
      G2.2:
        origin: ruling
        en: A judge or the host can pause and resume the clocks. A rewind puts them back as they were. When a remedy resumes a game that timed out, the late seat has at least a minute, or the whole bank if that is less.
        ja: ジャッジとホストは時計を止め、再開できる。巻き戻しでは時計も当時の状態に戻る。時間切れの対戦を救済措置で再開する場合、その席には少なくとも1分(持ち時間がそれより短ければその全部)を与える。
      G2.3:
        origin: ruling
        en: A clock can also limit each turn. A seat that uses that much time within one turn, its own or another's, loses as if its bank had run out. Where the turn is nobody's, as in a solitaire or a redraw, each move with its choices is a turn. A rewind, an amendment or a takeback starts the limit afresh.
        ja: 1ターンごとの制限時間も設定できる。自分のターンか相手のターンかを問わず、1ターンの中でその時間を使い切った席は、持ち時間切れと同じく負けとなる。1人用ゲームや引き直しのように手番がない場合は、1回の行動とそれに伴う選択を1ターンとする。巻き戻し、局面の修正、待ったの後は制限時間を数え直す。
      G2.4:
        origin: ruling
        en: A clock can pay its increment by the turn. A seat then gains it once as each of its own turns ends, and not with each move.
        ja: 加算時間をターンごとにすることもできる。その場合、行動のたびではなく、自分のターンが終わるたびに1回だけ加算する。
      G2.5:
        origin: ruling
        en: A judge or the host can stop play, which also pauses any clocks. Until it is resumed a player can only concede or dispute. The host cannot resume play that a judge stopped.
        ja: ジャッジとホストは対戦を中断できる。中断中は時計も止まり、プレイヤーは投了と異議の申し立てだけを行える。ジャッジが中断した対戦をホストが再開することはできない。
      G2.6:
        origin: ruling
        en: A judge or the host can give a seat more time, up to a bank of 730 days. The time is added to the limit of the present turn too. A rewind or a takeback leaves it in the bank.
        ja: ジャッジとホストは席の持ち時間を増やせる(持ち時間の上限は730日)。増やした時間は、そのターンの制限時間にも加える。巻き戻しや待ったがあっても、増やした分は持ち時間に残る。
  - en: Disputes and judges
    ja: 異議とジャッジ
    rules:
      G3.1:
        origin: ruling
        en: A player can dispute an event or a refusal, during or after the game, up to ten times. Until the record is released only they and the judges see what the dispute says, except that the host can read its statement.
        ja: プレイヤーは対戦中でも終了後でも、出来事や拒否に対して10回まで異議を申し立てられる。記録が公開されるまで、その内容は本人とジャッジだけが見られる。ただし、申し立ての文面はホストも読める。
      G3.2:
        origin: ruling
        en: A judge sees the secrets of an unreleased game only after opening it, which the players can see.
        ja: 記録が未公開の対戦の秘密をジャッジが見るには、閲覧の手続きが必要で、それはプレイヤーにも示される。
      G3.3:
        origin: ruling
        en: A judge can uphold a ruling, rewind the game to before a move, amend the position, put a seat out or set the result, always with a reason. A rewind reshuffles the decks. Nothing that happened is erased.
        ja: ジャッジは理由を示したうえで、裁定の維持、行動の直前への巻き戻し、局面の修正、席の失格、結果の決定を行える。巻き戻すと山札はシャッフルし直す。起きたことの記録は消さない。
      G3.4:
        origin: ruling
        en: The record is released to the players when the game ends or, if the game was created so, when a judge or the host says. A hosted game with a registered deck holds it from the players in the same way, unless the host asks otherwise, but releases it to the host at the end. Once the players or the host can know the seed, the result can change but play cannot resume. So only a judge can release it while a dispute is open. A game that never started is never released.
        ja: 記録は対戦の終了時に、または作成時の指定があればジャッジかホストの指示でプレイヤーに公開する。デッキを登録したホスト付きの対戦も、ホストが別に指定しない限り、同じようにプレイヤーへの公開を保留するが、ホストには終了時に公開する。公開後はプレイヤーかホストがシードを知りうるため、結果は変更できるが対戦は再開できない。そのため、未解決の異議がある間はジャッジだけが公開できる。始まらなかった対戦の記録は公開しない。
      G3.5:
        origin: ruling
        en: A judge or the host can give a seat a new token. The old one stops working.
        ja: ジャッジとホストは席に新しいトークンを発行できる。古いトークンは使えなくなる。
  - en: Offers
    ja: 提案
    rules:
      G4.1:
        origin: ruling
        en: A player can offer a draw or ask for a takeback, five times in a game in all. One offer stands at a time, and it takes effect when every other seat has accepted. It ends when a seat declines, and lapses with the next move, rewind or amendment. Bots decline. Offers and answers neither stop a clock nor earn an increment.
        ja: プレイヤーは引き分けの提案と待ったの申し込みを、1対戦につき合わせて5回まで行える。同時に出せる提案は1つで、他の全員が同意すると成立する。誰かが断るか、次の行動、巻き戻し、局面の修正があると提案は消える。ボットは断る。提案や返答で時計は止まらず、加算時間も得られない。
      G4.2:
        origin: ruling
        en: A draw that every seat agrees to ends the game.
        ja: 全員が引き分けに同意すると、対戦は終了する。
      G4.3:
        origin: ruling
        en: A takeback puts the game and its clocks back to just before the asker's last move, so it gives back the time that was spent on that move. It reshuffles the decks as a rewind does. It cannot reach back past a rewind, an amendment or another takeback.
        ja: 待ったが成立すると、対戦と時計を申し込んだ者の最後の行動の直前に戻す。その行動に使った時間も戻る。また、巻き戻しと同じく山札をシャッフルし直す。巻き戻し、局面の修正、別の待ったより前には戻れない。
  - en: Hosts
    ja: ホスト
    rules:
      G5.1:
        origin: ruling
        en: The host that created a game has the powers over it that need no judgment of the rules, and none over any other game. It can fix the players' names. It can have the record once that is released, or once the game has ended without starting.
        ja: 対戦を作成したホストは、その対戦に限り、ルールの判断を要しない権限を持つ。プレイヤーの名前を固定できる。記録は、公開された後か、対戦が始まらないまま終わった後に取得できる。
      G5.2:
        origin: ruling
        en: A host cannot open a game. When it is given a new token or invite for a seat that is taken, the players are told that it could see that seat's secrets.
        ja: ホストは対戦の秘密を閲覧できない。着席済みの席の新しいトークンや招待をホストが受け取ったときは、その席の秘密を見られる状態になったことをプレイヤーに示す。
      G5.3:
        origin: ruling
        en: A judge or the host can give a seat a new invite. The seat's old invite and token stop working at once. If the seat was taken, the new invite leads back to it once, with the same name and deck.
        ja: ジャッジとホストは席に新しい招待を発行できる。古い招待とトークンは直ちに使えなくなる。着席済みの席には、新しい招待で1回だけ、同じ名前とデッキのまま戻れる。
  - en: Signed moves
    ja: 署名付きの対戦
    rules:
      G6.1:
        origin: ruling
        en: In a game with signed moves, each player gives a key of their own on joining. They sign all that they do with it, together with the history that they saw. Bots, judges, hosts and the server do not sign.
        ja: 署名付きの対戦では、各プレイヤーが着席時に自分の鍵を登録し、すべての操作に、自分が見た履歴とあわせて署名する。ボット、ジャッジ、ホスト、サーバーは署名しない。
      G6.2:
        origin: ruling
        en: A signature counts once, and cannot be kept for later. A signed concession must be signed again if a remedy, a takeback or two of that player's own moves came after the version that they saw.
        ja: 署名は1回だけ有効で、後で使うことはできない。署名した投了は、見たバージョンの後に救済措置、待った、または本人の2回の行動があった場合、署名し直さなければならない。
      G6.3:
        origin: ruling
        en: A seat can take a new key only as its first act with a new token or invite, and everyone sees that it did. A key serves one seat, and is not used again once it is replaced.
        ja: 新しい鍵を登録できるのは、トークンまたは招待の再発行後の最初の操作に限り、そのことは全員に示される。1つの鍵は1つの席だけで使い、交換した鍵は再び使えない。
      G6.4:
        origin: ruling
        en: In a game with signed moves, a player can seal their entropy as they join, and reveal it once the seats are settled. From then on nobody can cancel, and the deal follows the last reveal. A seat that does not reveal in time forfeits, as in G1.8. It has as long as its clock allows for a move or, with no clocks, as long as the game gave its players to come.
        ja: 署名付きの対戦では、着席時に乱数の種を封印し、全員の席が確定した後に開示できる。席の確定後は誰も対戦を取り消せず、最後の開示の後に配札する。期限までに開示しない席は、G1.8と同じく不戦敗となる。期限は1回の行動に使える持ち時間と同じで、持ち時間がなければ着席を待つ期間と同じとする。
  - en: More than two players
    ja: 3人以上の対戦
    rules:
      G7.1:
        origin: ruling
        en: A seat that concedes, runs out of time or is put out by a judge loses. If two or more others are still in, it goes out and they play on, and the game's own rules say what becomes of its cards and turns. Otherwise the game ends. The last seat wins, and if the last seats run out of time together they draw. A seat that is out can watch from its own place and dispute, and do nothing else.
        ja: 投了した席、時間切れの席、ジャッジが失格にした席は負けとなる。他に2席以上残っていれば、その席は対戦から抜け、残りの席で続ける。抜けた席のカードと手番の扱いは各ゲームのルールに従う。残りが1席以下なら対戦は終了し、最後の1席が勝つ。残っていた全員が同時に時間切れになった場合は、その席同士の引き分けとする。抜けた席は、自分の席からの観戦と異議の申し立てだけを行える。
      G7.2:
        origin: ruling
        en: Whenever the game waits for a seat that is out, the referee at once makes one of its listed moves for it, picked at random. If that seat has no move, or the game still waits for one that is out after 500 such moves in a row, those who are in draw.
        ja: 抜けた席の行動を対戦が待つときは、合法手から無作為に選んだ行動を直ちに自動で行う。その席に合法手がない場合や、500回続けて行ってもなお抜けた席を待つ場合は、残っている席の引き分けとする。
      G7.3:
        origin: ruling
        en: A seat that is out cannot win or share a draw, unless a judge sets that result. It is placed below all who are in, and below those who went out later. If the game's rules would give the win only to seats that are out, the best placed of the others win, or they all draw if nothing parts them.
        ja: 抜けた席は、ジャッジがそう決定しない限り、勝つことも引き分けに加わることもない。順位は、残っている席と後から抜けた席より下になる。ゲームのルールでは抜けた席だけが勝つことになる場合は、残りの席のうち最上位の席が勝ち、差がなければ残りの全員の引き分けとする。
      G7.4:
        origin: ruling
        en: When a seat goes out, any offer lapses, and moves chosen before then are refused as G1.4 says. Later offers need only the seats that are in. A takeback cannot reach back past a seat's going out. A judge's rewind can, and then just those are out who were out at that point.
        ja: 席が抜けると提案は消え、それより前に選んだ行動はG1.4と同じく受理しない。以後の提案には、残っている席の同意だけが必要となる。待ったでは席が抜ける前に戻れない。ジャッジの巻き戻しでは戻ることができ、その時点で抜けていた席だけが抜けた状態になる。
      G7.5:
        origin: ruling
        en: Where seats that are not taken in time forfeit, and two or more were taken, the game is dealt for every seat and the empty ones go out at once. Nobody can take them afterwards. Bots count as seats that are in, and play to the end when no person is left.
        ja: 期限までに着席しない席を不戦敗とする対戦で、2席以上が埋まっていれば、全席分を配ったうえで空席は直ちに抜ける。その席に後から着くことはできない。ボットは残っている席として数え、人が誰もいなくなっても最後まで対戦する。
      G7.6:
        origin: ruling
        en: A seat that the game's own rules eliminate goes out, just as one that concedes does. If that leaves one seat in, it wins. If it leaves none, those who were eliminated last draw.
        ja: ゲーム自身のルールで脱落した席は、投了した席と同じように対戦から抜ける。残る席が1つならその席の勝ちとし、1つも残らなければ最後に脱落した席どうしの引き分けとする。
  - en: Teams and scores
    ja: チームと得点
    rules:
      G8.1:
        origin: ruling
        en: A game can have teams, which are fixed when it is created. Partners share a place and a result, even one that a judge sets. If one wins, all do, and all take the best of their places.
        ja: ゲームにはチームを設けることができ、チームは対戦の作成時に確定する。味方どうしは、ジャッジが決定する場合も含めて、順位と結果を共有する。1人が勝てば全員の勝ちとなり、順位は味方のうち最上位のものとする。
      G8.2:
        origin: ruling
        en: Partners go out together, when any of them concedes, runs out of time, does not come, is put out or is eliminated. Wherever G1.8 and G7 count the seats that are left, teams are counted instead.
        ja: 味方の誰かが投了、時間切れ、不戦敗、失格、脱落となれば、チーム全員が対戦から抜ける。G1.8とG7で残りの席を数えるところでは、代わりにチームを数える。
      G8.3:
        origin: ruling
        en: A game in which all the seats are one team is co-operative. Everyone wins or everyone loses, so all lose when one goes out, and no draw can be offered or set.
        ja: 全席が1つのチームであるゲームは協力ゲームとする。全員が勝つか全員が負けるかのどちらかで、1人が抜ければ全員の負けとなり、引き分けは提案も決定もできない。
      G8.4:
        origin: ruling
        en: When a game that keeps scores is cut short, its outcome has the scores as they then stand, or none if one is hidden. They change neither who wins nor the places. A game that was created before this rule records none.
        ja: 得点のあるゲームが途中で終わった場合、その時点の得点を結果に記録する。隠された得点があれば記録しない。この得点は勝敗にも順位にも影響しない。このルールより前に作成された対戦では記録しない。
reasons:
  # Why a game ended.
  CONCEDED: {en: A player conceded., ja: 投了により終了しました。}
  TIMED_OUT: {en: A clock ran out., ja: 時間切れになりました。}
  CANCELLED: {en: The game was cancelled before it started., ja: 対戦は開始前に取り消されました。}
  EXPIRED: {en: The seats were not taken in time., ja: 期限までに席が埋まりませんでした。}
  JUDGE_DECIDED: {en: A judge set the result., ja: ジャッジが結果を決定しました。}
  NO_SHOW: {en: A player did not come in time., ja: 期限までに着席しないプレイヤーがいました。}
  DRAW_AGREED: {en: The players agreed to end the game., ja: プレイヤーの合意により終了しました。}
  PUT_OUT: {en: A judge put a player out., ja: ジャッジがプレイヤーを失格にしました。}
  ELIMINATED: {en: A player was eliminated., ja: プレイヤーが脱落しました。}
  CANNOT_GO_ON: {en: The game cannot go on without those who are out., ja: 抜けた席なしでは対戦を続けられません。}
  # Why something was refused.
  SEAT_OUT:
    en: That seat is out of the game. Its player can watch, or dispute.
    ja: その席は対戦から抜けています。観戦と異議の申し立てはできます。
  NOT_STARTED:
    en: The game has not started. Wait until all its players are there.
    ja: 対戦はまだ始まっていません。全員がそろうのを待ってください。
  ALREADY_STARTED:
    en: The game is no longer waiting for players. Create or join another.
    ja: この対戦はもう参加者を待っていません。別の対戦を作成するか、別の対戦に参加してください。
  GAME_OVER:
    en: The game is over. Start a new one, or dispute the result.
    ja: 対戦は終了しています。新しい対戦を始めるか、結果に異議を申し立ててください。
  DISPUTE_OPEN:
    en: A dispute is still open. Wait for a judge to settle it, or ask one to release the record.
    ja: 未解決の異議があります。ジャッジの判断を待つか、ジャッジに記録の公開を依頼してください。
  NOT_FINISHED:
    en: The game is not over. Wait for its end, or set a result first.
    ja: 対戦はまだ終わっていません。終了を待つか、先に結果を決定してください。
  SEAT_TAKEN:
    en: That seat is taken. Use the token that joining gave, or ask a judge for a new one.
    ja: その席は埋まっています。参加時のトークンを使うか、ジャッジに再発行を頼んでください。
  NO_SUCH_SEAT:
    en: No player sits there. Seats count from 0.
    ja: その席にプレイヤーはいません。席は0から数えます。
  WRONG_DECK:
    en: This seat is tied to a registered deck. Join with that deck, or with none.
    ja: この席には登録済みのデッキがあります。そのデッキを指定するか、デッキを指定せずに参加してください。
  STALE_VERSION:
    en: The game is not at the version that you expected. Get it again, and send its new version.
    ja: 対戦のバージョンが想定と異なります。対戦を取得し直し、そのバージョンを付けて送ってください。
  NOT_LEGAL: {en: That move is not allowed now. Send one of the legal actions., ja: その手は今は指せません。合法手のいずれかを送ってください。}
  NOT_YOUR_MOVE: {en: It is not your move. Wait for the others., ja: あなたの番ではありません。他のプレイヤーを待ってください。}
  UNKNOWN_COMMAND:
    en: The command is empty, has a field that the game lacks, or belongs to another game. Send one of the legal actions.
    ja: コマンドが空か、このゲームにない項目を含むか、別のゲームのものです。合法手のいずれかを送ってください。
  SIGNATURE_NEEDED:
    en: This game has signed moves, and your request is not signed. Use a client that can sign. No invite has been spent.
    ja: この対戦は署名付きですが、要求に署名がありません。署名できるクライアントを使ってください。招待は消費されていません。
  SIGNATURE_UNWANTED:
    en: Only the players of a game with signed moves have keys and sign. Send the request without either.
    ja: 鍵と署名を使うのは、署名付きの対戦のプレイヤーだけです。どちらも付けずに送ってください。
  BAD_SIGNATURE:
    en: The signature is not by this seat's key. If the key is lost, ask a judge for a new token.
    ja: この席の鍵による署名ではありません。鍵を失くした場合は、ジャッジにトークンの再発行を頼んでください。
  WRONG_INTENT:
    en: What was signed is not this action, by this seat, in this game.
    ja: 署名された内容が、この対戦のこの席によるこの操作と一致しません。
  BAD_ENTROPY_COMMITMENT:
    en: An entropy commitment is 64 hexadecimal digits. It takes the place of the entropy, and only in a game with signed moves.
    ja: 乱数の種の封印は16進数64桁です。署名付きの対戦でのみ、乱数の種の代わりに送れます。
  NOTHING_TO_REVEAL:
    en: This seat has nothing to reveal now. Reveal sealed entropy once, when every seat is taken.
    ja: いま開示するものはありません。封印した乱数の種は、全員の着席後に1回だけ開示します。
  WRONG_ENTROPY:
    en: That is not the entropy that this seat sealed. It takes the key with which the seat joined.
    ja: この席が封印した乱数の種と異なります。着席したときの鍵が必要です。
  SEATS_SETTLED:
    en: Every seat is taken, so the game can no longer be cancelled. You can concede once it has started.
    ja: 全員が着席したため、この対戦はもう取り消せません。開始後であれば投了できます。
  KEY_NOT_ALLOWED:
    en: This seat cannot take that key. A new key must not have been used in this game, and needs a new token or invite.
    ja: この席にその鍵は登録できません。新しい鍵はこの対戦で未使用でなければならず、トークンまたは招待の再発行も必要です。
  NOT_DUE:
    en: No time limit has run out.
    ja: 期限を過ぎたものはありません。
  NO_CLOCK:
    en: This game has no clock.
    ja: この対戦に持ち時間はありません。
  CLOCK_UNCHANGED:
    en: The clocks are already as you ask.
    ja: 時計はすでにその状態です。
  PLAY_STOPPED:
    en: Play has been stopped. Wait until it is resumed.
    ja: 対戦は中断されています。再開を待ってください。
  ALREADY_STOPPED:
    en: Play is already stopped.
    ja: 対戦はすでに中断されています。
  STOPPED_BY_JUDGE:
    en: A judge stopped play. Ask a judge to resume it.
    ja: ジャッジが対戦を中断しています。再開はジャッジに頼んでください。
  BAD_EXTRA_TIME:
    en: Add some time, and no more than brings the bank to 730 days.
    ja: 持ち時間が730日を超えない範囲で、加える時間を指定してください。
  NO_OPPONENT:
    en: Everyone plays on one side, so there is nobody to draw with. Play on, or concede.
    ja: 全員が味方なので、引き分ける相手がいません。続けるか、投了してください。
  NO_OFFER:
    en: No offer is waiting for your answer.
    ja: あなたの返答を待っている提案はありません。
  OFFER_STANDS:
    en: An offer already stands. It must be answered, or lapse, first.
    ja: すでに提案が出ています。返答があるか、提案が消えるのを待ってください。
  NOBODY_TO_ASK:
    en: This game has no other player to agree to that.
    ja: この対戦には、同意を求める相手がいません。
  TOO_MANY_OFFERS:
    en: You have made as many offers as a seat may. Play on.
    ja: 提案できる回数の上限に達しました。対戦を続けてください。
  NOTHING_TO_TAKE_BACK:
    en: You have made no move that can be taken back.
    ja: 取り消せる行動がありません。
  TOO_MANY_DISPUTES:
    en: You have filed as many disputes as a seat may. Speak to a judge.
    ja: 申し立てられる異議の上限に達しました。ジャッジに相談してください。
  NOTHING_TO_DISPUTE:
    en: Give a statement, and either an event of this game or a command and the version that refused it.
    ja: 申し立ての内容と、この対戦の出来事、または拒否されたコマンドとそのバージョンを指定してください。
  WRONG_ACTOR:
    en: That is not yours to do. Use the token of someone who may.
    ja: その操作の権限がありません。権限のあるトークンを使ってください。
  TOO_LATE:
    en: Time ran out first. Get the game to see what came of that.
    ja: 先に期限が過ぎました。対戦を取得して結果を確認してください。
  NO_SUCH_DISPUTE:
    en: No open dispute has that number. List the disputes to find it.
    ja: その番号の未解決の異議はありません。異議の一覧で確認してください。
  NOT_OPENED:
    en: Open the game first. The players will see that you did.
    ja: 先に対戦の秘密を閲覧する手続きをしてください。閲覧したことはプレイヤーに示されます。
  NO_REMEDY:
    en: Give a reason and one remedy that fits this game.
    ja: 理由と、この対戦に合う救済措置を1つ指定してください。
  BAD_REWIND:
    en: Name the version of a player's move. The game goes back to just before it.
    ja: プレイヤーが行動したバージョンを指定してください。その直前まで巻き戻します。
  BAD_RESULT:
    en: Give exactly one of the winning seats, a draw, or a loss for all. Any places must be one for each seat, from 1, with the winners first and partners together. A co-operative game has no draw.
    ja: 勝った席、引き分け、全員の負けのうち、どれか1つを指定してください。順位を付ける場合は、勝った席を1位として全席分を指定し、味方は同じ順位にしてください。協力ゲームに引き分けはありません。
  RECORD_RELEASED:
    en: The record has been released to the players or the host, so play cannot resume. You can still set the result.
    ja: 記録はプレイヤーかホストに公開済みのため、対戦は再開できません。結果の変更はできます。
