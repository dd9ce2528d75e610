# What a verdict can say: each claim's stable name, then its cases.
seal:
  holds:
    en: The seal covers every byte of the file.
    ja: 封印はファイルの全バイトと一致します。
  broken:
    en: The seal does not match. The file was changed after it was sealed.
    ja: 封印が一致しません。ファイルは封印の後に変更されています。
  newer:
    en: Nothing proves that the file is whole. It is not sealed as the known formats are, so it was changed or its format is sealed in another way.
    ja: ファイルが改変されていないかどうかは、確認できません。既知の形式の方法では封印を確認できません。改変されたか、この形式の封印方法が異なります。
handovers:
  hold:
    en: Each of the server's {count} keys took over from the one before by a signed handover.
    ja: サーバーの{count}個の鍵は、いずれも前の鍵の署名によって引き継がれています。
  broken:
    en: Key {number} of the record is malformed, or the key before it did not hand over to it.
    ja: 記録の{number}番目の鍵は、形式が正しくないか、前の鍵から引き継がれていません。
key:
  pinned:
    en: The record was sealed by a key that you trust, or by its successor.
    ja: 記録は、指定された鍵またはその後継の鍵で封印されています。
  foreign:
    en: The record was not sealed by any key that you trust, nor by a successor of one.
    ja: 記録は、指定されたどの鍵でも、その後継の鍵でも封印されていません。
  unpinned:
    en: "Nothing proves who sealed it. No trusted key was given, so the record is only consistent with itself. Its key is {key}."
    ja: 誰が封印したかは、確認できません。信頼する鍵の指定がないため、記録の内部の整合性しか確認できません。記録の鍵は {key} です。
format:
  newer:
    en: The record has format {found}, and this Gyoji reads up to format {known}. Install a newer Gyoji.
    ja: 記録の形式は{found}ですが、このGyojiが読めるのは形式{known}までです。新しいGyojiをインストールしてください。
  stored:
    en: The game holds fields or values that this Gyoji does not know, as a later version may write. Install a newer Gyoji.
    ja: この対戦には、このGyojiの知らない項目または値があります。新しい版が書き込んだ可能性があるため、新しいGyojiをインストールしてください。
  exceeded:
    en: The record says that it has format {stated}, but holds a field or a value that this format does not have.
    ja: 記録は形式{stated}とされていますが、その形式にはない項目または値を含んでいます。
  empty:
    en: The game has no commit that creates it.
    ja: 対戦を作成したコミットがありません。
  seed:
    en: The seed is not 32 bytes long.
    ja: シードの長さが32バイトではありません。
  foreign:
    en: The commits are those of another game than the one named.
    ja: コミットは、示された対戦とは別の対戦のものです。
commits:
  hold:
    en: The commits are numbered from 1 to {count} with no gap, and their times never go back.
    ja: コミットは1から{count}まで欠番なく並び、時刻の逆行もありません。
  unreadable:
    en: Commit {version} cannot be decoded.
    ja: コミット{version}を読み取れません。
  unknown:
    en: Commit {version} holds a field or a value that the record's format does not have.
    ja: コミット{version}は、この記録の形式にはない項目または値を含んでいます。
  misplaced:
    en: The commit in place {version} calls itself version {found}. One was dropped, added or moved.
    ja: "{version}番目のコミットのバージョンが{found}です。コミットの削除、追加、または並べ替えがあります。"
  untimely:
    en: The time of commit {version} is before that of the commit before it, or is impossible.
    ja: コミット{version}の時刻が直前のコミットより前か、ありえない値です。
chain:
  holds:
    en: The hash chain is unbroken, and ends in {hash}.
    ja: ハッシュチェーンは途切れておらず、末尾は {hash} です。
  broken:
    en: The hash chain breaks at commit {version}.
    ja: ハッシュチェーンがコミット{version}で途切れています。
commitment:
  holds:
    en: The seed is the one that the game committed to when it was created, as {commitment}.
    ja: シードは、対戦の作成時に公開されたコミットメント {commitment} と一致します。
  broken:
    en: The seed is not the one that the game committed to when it was created.
    ja: シードが、対戦の作成時に公開されたコミットメントと一致しません。
packs:
  hold:
    en: The cards are those that the game pinned when it was created.
    ja: カードは、対戦の作成時に固定されたものと一致します。
  differ:
    en: The card packs are not those that the game pinned when it was created.
    ja: カードパックが、対戦の作成時に固定されたものと一致しません。
game:
  unknown:
    en: This Gyoji lacks the game {kind}. Install the Gyoji that made the record, or the package of that game.
    ja: このGyojiにはゲーム {kind} がありません。記録を作成したGyojiか、そのゲームのパッケージをインストールしてください。
revision:
  unknown:
    en: The game was played under revision {found} of its rules and this Gyoji has up to revision {known}. Install a newer Gyoji.
    ja: 対戦はルールのリビジョン{found}で行われましたが、このGyojiにあるのはリビジョン{known}までです。新しいGyojiをインストールしてください。
rulings:
  hold:
    en: All {count} events follow from the seed and the commands, under revision {revision} of the rules.
    ja: 全{count}件のイベントは、ルールのリビジョン{revision}のもとで、シードとコマンドから導かれるとおりです。
  differ:
    en: Commit {version} does not hold the events that the rules give. The first difference is at event {sequence}.
    ja: コミット{version}のイベントがルールの結果と異なります。最初の相違はイベント{sequence}です。
  refused:
    en: "The rules do not allow what commit {version} did. {why}"
    ja: コミット{version}の操作はルール上認められません。{why}
  undecidable:
    en: "Commit {version} cannot be decided again. {why}"
    ja: コミット{version}を再判定できません。{why}
  unchecked:
    en: "The rulings from commit {version} on were not decided again."
    ja: "コミット{version}以降の裁定は、再判定していません。"
clocks:
  hold:
    en: Each clock was charged just the time between the commits.
    ja: 各時計には、コミット間の経過時間が正しく課されています。
  differ:
    en: Commit {version} charged {found} ms to the clocks, and should have charged {due} ms.
    ja: コミット{version}は時計に{found}ミリ秒を課していますが、正しくは{due}ミリ秒です。
  told_otherwise:
    en: "The receipt for version {version} tells another time, or other clocks, than the record has."
    ja: "バージョン{version}のレシートが示す時刻または持ち時間が、記録と異なります。"
entropy:
  mixed:
    en: Every player's own entropy went into every shuffle and random pick.
    ja: すべてのシャッフルと抽選に、各プレイヤーのエントロピーが使われています。
  missing:
    en: "Nothing proves that the operator could not choose the deal for {who}, who gave no entropy."
    ja: "エントロピーを送らなかった{who}に対して、運営者が配札を選べなかったかどうかは、確認できません。"
  seeded:
    en: Nothing proves that chance was fair. The game is marked as seeded, so whoever chose the seed knew every shuffle.
    ja: 乱数が公正であるかどうかは、確認できません。シード指定の対戦であるため、シードを選んだ者はすべてのシャッフルを知りえました。
  ignored:
    en: "Nothing proves that chance was fair. The game is marked as seeded, so whoever chose the seed knew every shuffle, and the entropy of {who} was not used. The creator's receipt shows whether a seed was asked for."
    ja: 乱数が公正であるかどうかは、確認できません。シード指定の対戦であるため、シードを選んだ者はすべてのシャッフルを知りえ、{who}のエントロピーは使われていません。シードの指定が要求されたかどうかは、作成者のレシートで確認できます。
  unstarted:
    en: Nothing proves that chance was fair. The game has not started, so none has been used.
    ja: 乱数が公正であるかどうかは、確認できません。対戦が始まっていないため、乱数は使われていません。
deal:
  position:
    en: Nothing proves that the opening position was dealt by chance. The game's creator set it.
    ja: 開始局面が無作為に配られたかどうかは、確認できません。局面は作成者が指定しました。
receipts:
  hold:
    en: The history up to version {version} is the one that the server signed at the time (receipts checked, {count}).
    ja: バージョン{version}までの履歴は、サーバーが当時署名したものと一致します（確認したレシート{count}件）。
  none:
    en: Nothing proves that the operator did not rewrite the game. That takes a receipt that a player kept.
    ja: 運営者が対戦を書き換えていないかどうかは、確認できません。確認には、プレイヤーが保管したレシートが必要です。
  unmatched:
    en: "None of the receipts given is of this game (receipts given, {count}). They are the wrong ones, or this is not the game that was played."
    ja: 指定された{count}件のレシートは、いずれもこの対戦のものではありません。レシートの取り違えか、記録が実際の対戦とは別のものです。
  seed:
    en: The receipt for version {at} names another seed commitment. The seed was replaced.
    ja: バージョン{at}のレシートは別のコミットメントを示しています。シードが差し替えられています。
  fairness:
    en: The receipt for version {at} and the record differ on whether the game is seeded.
    ja: バージョン{at}のレシートと記録とで、シード指定の有無が食い違っています。
  later:
    en: Nothing proves that the operator did not rewrite the game. Every receipt is of a version after the record's last.
    ja: 運営者が対戦を書き換えていないかどうかは、確認できません。レシートはすべて、記録の末尾より後のバージョンのものです。
  rewritten:
    en: The server signed another history for version {version}. That commit or an earlier one was rewritten.
    ja: サーバーはバージョン{version}について別の履歴に署名しています。そのコミットか、それ以前のものが書き換えられています。
  altered:
    en: Commit {version} is not what its receipt says was asked for.
    ja: コミット{version}の内容が、レシートに記された要求と異なります。
ending:
  early:
    en: Nothing proves that this is the whole game. The record stops at version {count}, and a receipt is of version {at}. It was exported too early or cut short, so export it again.
    ja: これが対戦の全体であるかどうかは、確認できません。記録はバージョン{count}で終わっていますが、バージョン{at}のレシートがあります。書き出しが早すぎたか切り詰められているため、もう一度書き出してください。
signatures:
  hold:
    en: "{who} signed each of their commits from version {first} to {last}, {count} in all, with the key {key}. Nobody without that key can have made them, or since changed the history up to version {seen}."
    ja: "{who}は、バージョン{first}から{last}までの自分のコミット全{count}件に鍵 {key} で署名しています。この鍵を持たない者は、それらを作ることも、バージョン{seen}までの履歴を後から変えることもできません。"
  replaced:
    en: "{who} took a new key at version {first}. Their commits from there to version {last}, {count} in all, rest on that key, {key}."
    ja: "{who}はバージョン{first}で鍵を交換しました。そこからバージョン{last}までの自分のコミット全{count}件は、新しい鍵 {key} の署名によります。"
  "off":
    en: Nothing proves that the players made their moves. The game does not have signed moves, so the operator could have invented any that no receipt covers.
    ja: プレイヤー本人が指したかどうかは、確認できません。署名付きの対戦ではないため、レシートのない手は運営者が作ることもできました。
  missing:
    en: The game has signed moves, but no seat signed commit {version}.
    ja: 署名付きの対戦ですが、コミット{version}には席の署名がありません。
  unwanted:
    en: Commit {version} has a player's key or signature, though the record says that its maker does not sign. The policy or the actor was changed.
    ja: コミット{version}にはプレイヤーの鍵または署名がありますが、記録ではその作成者は署名しないことになっています。設定か作成者が書き換えられています。
  forged:
    en: Commit {version} is not signed by its seat's key.
    ja: コミット{version}の署名は、その席の鍵によるものではありません。
  altered:
    en: Commit {version} is not what was signed. Its action, its seat or its game differs.
    ja: コミット{version}は署名された内容と異なります。操作、席、対戦のいずれかが違います。
  rewritten:
    en: Commit {version} was signed over another history, so an earlier commit was rewritten.
    ja: コミット{version}は別の履歴に対して署名されています。それ以前のコミットが書き換えられています。
  reused:
    en: Commit {version} was signed for an earlier point in the game. Its signature was used twice, or was kept for later.
    ja: コミット{version}は対戦のより前の時点に対して署名されています。署名が再利用されたか、保留されて後で使われています。
  swapped:
    en: Commit {version} gives a seat a key that it was not allowed to take.
    ja: コミット{version}は、認められない鍵を席に登録しています。
  pinned:
    en: "{who} never signed with the key {key}, which you gave as theirs. The key was swapped, or signed moves were switched off."
    ja: "{who}は、プレイヤーの鍵として指定された {key} で一度も署名していません。鍵が差し替えられたか、署名の設定が外されています。"
signers:
  pinned:
    en: "The key of {who} from version {first} is one that you gave as theirs."
    ja: "{who}のバージョン{first}からの鍵は、本人の鍵として指定されたものです。"
  receipted:
    en: "The key of {who} from version {first} signed a request in the receipts that you had from them, so it is theirs."
    ja: "{who}のバージョン{first}からの鍵は、本人が保管したレシートの要求に署名しているため、本人の鍵です。"
  unknown:
    en: "Nothing proves that the key of {who} is theirs, and was not swapped by the operator at joining. That takes a pinned key, or receipts that you name as theirs."
    ja: "{who}の鍵が本人のもので、着席時に運営者が差し替えていないかどうかは、確認できません。鍵の指定か、本人のものと指定したレシートが必要です。"
  replaced:
    en: "Nothing proves that the new key of {who}, on which their moves rest from version {first}, is theirs and not the operator's. That takes a pinned key, or receipts from then on that you name as theirs."
    ja: "{who}がバージョン{first}から使う新しい鍵が、運営者ではなく本人のものかどうかは、確認できません。鍵の指定か、本人のものと指定したそれ以降のレシートが必要です。"
  other:
    en: "Nothing proves that the key of {who} from version {first} is theirs. It is not one that you gave as theirs, and no receipt outweighs that."
    ja: "{who}のバージョン{first}からの鍵が本人のものかどうかは、確認できません。本人の鍵として指定されたものとは異なり、レシートがあっても覆りません。"
  keeper:
    en: "Nothing proves that the key of {who} from version {first} is theirs. It is the key of whoever kept {file}. If you had that from them, give it with their seat, as {seat}=FILE."
    ja: "{who}のバージョン{first}からの鍵が本人のものかどうかは、確認できません。{file}を保管した人の鍵です。本人から受け取ったものなら、{seat}=FILE の形で席を指定してください。"
unsigned:
  bot:
    en: Nothing proves that a bot chose the moves of {who}. Bots do not sign, so these are the server's word.
    ja: "{who}の手をボットが選んだかどうかは、確認できません。ボットは署名しないため、サーバーの申告によります。"
  timeouts:
    en: "Nothing proves that no move came in time. The timeouts at these versions are the server's word: {versions}."
    ja: 期限内に手が届かなかったかどうかは、確認できません。バージョン{versions}の時間切れは、サーバーの申告によります。
  remedies:
    en: "Nothing proves that a judge, the host or the organiser asked for the remedies and other acts at these versions, which no player signed: {versions}."
    ja: バージョン{versions}の救済措置などを、ジャッジ、ホスト、作成者が実際に求めたかどうかは、確認できません。これらにプレイヤーの署名はありません。
cards:
  custom:
    en: Nothing proves that the cards are the standard ones. The game's packs are not just those of this Gyoji, so read its cards.
    ja: カードが標準のものであるかどうかは、確認できません。この対戦のパックはこのGyojiの標準パックと異なるため、カードの内容を確認してください。
  replaced:
    en: "These cards are not the built-in ones of that name: {cards}."
    ja: "次のカードは、同名の標準カードとは異なります：{cards}。"
outages:
  excused:
    en: Nothing proves that no server was running for the {seconds} seconds that were not charged.
    ja: 時計に課されなかった{seconds}秒の間、サーバーが実際に停止していたかどうかは、確認できません。
remainder:
  beyond:
    en: Nothing proves that the players sent the commands after version {version}, the last that a receipt covers.
    ja: レシートのある最後のバージョン{version}より後のコマンドを、プレイヤー本人が送ったかどうかは、確認できません。
  signed:
    en: Nothing proves that the operator added or changed nothing after version {version}, the last that a receipt covers, beyond what the signatures show.
    ja: レシートのある最後のバージョン{version}より後で、署名が示す範囲を除き、運営者が何も追加・変更していないかどうかは、確認できません。
strays:
  foreign:
    en: "Receipts of other games were ignored: {count}."
    ja: 別の対戦のレシート{count}件は無視しました。
  another_seat:
    en: "Receipts in {file} were named as those of seat {named}, but the server gave them to {who}, so they tie no key to anyone: {count}. Seats count from 0."
    ja: "{file}のレシート{count}件は席{named}のものと指定されましたが、サーバーが{who}に渡したものであるため、鍵の持ち主の証明にはなりません。席は0から数えます。"
starter:
  unknown:
    en: Nothing proves that commit {version} has the starter deck that was asked for. This Gyoji has no such deck of that name.
    ja: コミット{version}のデッキが要求されたスターターデッキであるかどうかは、確認できません。このGyojiの同名のデッキとは一致しません。
list:
  refused:
    en: Nothing proves that commit {version} has the deck of the list that was sent. This Gyoji refuses that list, though an older one may have taken it.
    ja: コミット{version}のデッキが送信されたリストのとおりであるかどうかは、確認できません。このGyojiはそのリストを受け付けませんが、以前の版では受理された可能性があります。
operator:
  trusted:
    en: "No record can prove that the operator kept the hands and the seed secret, told the true time, and ignored no request."
    ja: "運営者が手札とシードを漏らさず、正しい時刻を記し、要求を無視しなかったかどうかは、どの記録でも確認できません。"
sealed_entropy:
  holds:
    en: "{who} kept their entropy sealed until the seats were settled, so without their help nobody could choose the deal."
    ja: "{who}は席が確定するまでエントロピーを封印していたため、本人が協力しない限り、誰も配札を選べませんでした。"
  open:
    en: "Nothing proves that the entropy of {who} guards the deal, since it was not sealed. Unless another seat's was, the operator could have tried deals as the players joined."
    ja: "{who}のエントロピーは封印されていなかったため、配札を守ったかどうかは、確認できません。ほかの席も封印していなければ、運営者は着席の間に配札を試せました。"
  unrevealed:
    en: "Nothing proves that the entropy of {who} guards the deal, since the deal was made with no reveal from {others}. An operator who knew the entropy could choose between the deals with and without it."
    ja: "{others}の開示がないまま配札されたため、{who}のエントロピーが配札を守ったかどうかは、確認できません。運営者がエントロピーを知っていれば、開示がある場合とない場合の配札から選べた可能性があります。"
  misled:
    en: "Nothing proves that the entropy of {who} guards the deal, since one of their receipts asks for it under a key that is not this record's. They may have revealed it too early."
    ja: "この記録のものではない鍵で開示を求めるレシートがあるため、{who}のエントロピーが配札を守ったかどうかは、確認できません。早く開示させられた可能性があります。"
  premature:
    en: "The server said at version {version} that the seats were settled, and they were not. It could then learn a player's entropy too early."
    ja: "サーバーはバージョン{version}で席が確定したと署名しましたが、確定していませんでした。エントロピーを早く知ることができました。"
set_aside:
  unsigned:
    en: "Receipts that are spoilt, or that this record's server did not sign, were set aside, and show nothing: {count}. If its key has been rotated, export the record again, or give the newer key as trusted."
    ja: "壊れているか、この記録のサーバーが署名していないレシート{count}件は、証拠にならないため除外しました。鍵が更新されている場合は、もう一度書き出すか、新しい鍵を信頼する鍵に指定してください。"
  unsigned_in:
    en: "Receipts in {file} that are spoilt, or that this record's server did not sign, were set aside, and show nothing: {count}. If its key has been rotated, export the record again, or give the newer key as trusted."
    ja: "{file}にある、壊れているか、この記録のサーバーが署名していないレシート{count}件は、証拠にならないため除外しました。鍵が更新されている場合は、もう一度書き出すか、新しい鍵を信頼する鍵に指定してください。"
lateness:
  refused:
    en: "The server refused a request of {who} as late, at {time} by its own clock."
    ja: "サーバーは{who}の要求を、サーバーの時刻で{time}に、時間切れとして拒否しました。"
  told:
    en: "Before that, the server had signed that at version {at}, at {time}, {left} s were left."
    ja: "それより前にサーバーは、バージョン{at}（{time}）の時点で残り{left}秒であると署名しています。"
summary:
  sound:
    en: "Every ruling in this game follows the rules, and its record is whole."
    ja: "この対戦の裁定はすべてルールどおりで、記録に欠けや改変は見つかりません。"
  not_sound:
    en: "This record cannot be trusted."
    ja: "この記録は信頼できません。"
  cannot_be_checked:
    en: "This record could not be checked in full."
    ja: "この記録は、最後まで検証できませんでした。"
