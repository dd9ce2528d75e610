import { Code, ConnectError } from "@connectrpc/connect";
import { isTransient, type Problem, problemOf, UnreadableRecord } from "../../index.js";
import { reachable } from "../core/connection.js";
import { Explained, say } from "../core/language.js";

export const BAD_INVITE: [en: string, ja: string] = [
  "This link is not an invite to the game. Ask its creator for the whole link.",
  "このリンクは対戦の招待ではありません。作成者に招待リンクをもらってください。",
];

/** The server's own sentences for these speak to a programmer. */
const REASONS: Record<string, [en: string, ja: string]> = {
  STALE_VERSION: [
    "The game moved on before this arrived, so nothing was done. Look at the table and choose again.",
    "届く前に局面が変わったため、何も行われませんでした。局面を確かめて選び直してください。",
  ],
  ROLLED_BACK: [
    "The server has gone back to an earlier point, so nothing was done. Look at the table and choose again.",
    "サーバーが以前の状態に戻ったため、何も行われませんでした。局面を確かめて選び直してください。",
  ],
  NOTHING_TO_DISPUTE: [
    "Write what you think should have happened.",
    "異議の内容を書いてください。",
  ],
  NOT_YET_BROADCAST: [
    "The broadcast runs behind the game, and has not begun yet.",
    "中継は遅れて進むため、まだ始まっていません。",
  ],
  SPECTATORS_BARRED: ["This game bars spectators.", "この対戦は観戦できません。"],
  NO_SUCH_GAME: [
    "This server has no such game. Check that the link is whole.",
    "この対戦は見つかりません。リンクが途中で切れていないか確かめてください。",
  ],
  GAME_NOT_INSTALLED: [
    "This game is kept, but its rules are no longer installed on this server. Ask the operator.",
    "対戦は保存されていますが、このサーバーにはそのゲームがインストールされていません。管理者に問い合わせてください。",
  ],
  BAD_INVITE,
  NO_OPEN_SEAT: ["Someone else has taken the last seat.", "最後の席はほかの人で埋まりました。"],
  UNKNOWN_TOKEN: [
    "That token does not work here. It is mistyped, is for another game, or has been replaced.",
    "そのトークンは使えません。入力の誤りか、別の対戦のものか、再発行されています。",
  ],
  NOT_YOUR_MOVE: ["It is no longer your move.", "いまはあなたの番ではありません。"],
  NOT_OPENED: [
    "Open the game first. The players will see that you did.",
    "先に対戦の秘密を閲覧する手続きをしてください。閲覧したことはプレイヤーに示されます。",
  ],
  RECORD_NOT_RELEASED: ["The record has not been released yet.", "記録はまだ公開されていません。"],
  TOO_MANY_REMATCHES: [
    "This game can have no more rematches. Set up a new game.",
    "この対戦の再戦は、これ以上申し込めません。新しい対戦を作ってください。",
  ],
  TOO_MUCH_WORK: [
    "That is too much work for this server. Use the gyoji command on your own computer.",
    "このサーバーでは処理しきれません。自分のコンピューターで gyoji コマンドを使ってください。",
  ],
  TOO_MANY_PACKS: [
    "This server has no room for more card packs.",
    "このサーバーには、これ以上カードパックを保存できません。",
  ],
  TOO_MANY_GAMES: [
    "You have as many unfinished games as this server allows. Finish or cancel one first.",
    "終わっていない対戦が多すぎます。どれかを終えるか取り消してください。",
  ],
  SEAT_TAKEN: ["Someone has already taken that seat.", "その席はすでに埋まっています。"],
  TOO_LATE: ["Time ran out before this arrived.", "届く前に時間が切れました。"],
  NOT_LEGAL: ["That move is not allowed now.", "その手はいまは指せません。"],
  WRONG_ACTOR: ["That is not yours to do.", "あなたにはその操作はできません。"],
  NO_SUCH_DISPUTE: ["That dispute is no longer open.", "その異議はすでに解決しています。"],
  NO_SUCH_VERSION: ["The game has not got that far.", "対戦はまだそこまで進んでいません。"],
  NO_SUCH_SCENARIO: ["There is no such example.", "その例はありません。"],
  NO_HINTS: ["This game allows no hints.", "この対戦ではヒントを使えません。"],
  GAME_ERASED: [
    "This game has been erased. The server's operator may still have its record.",
    "この対戦は消去されました。記録は管理者が保管している場合があります。",
  ],
  GAME_IMPORTED: [
    "This game came from another server. It can be looked at, but not changed.",
    "この対戦は別のサーバーの記録です。見ることはできますが、変更はできません。",
  ],
  SERVER_TOO_OLD: [
    "This server is too old to open that game. Ask the operator.",
    "サーバーが古いため、この対戦を開けません。管理者に問い合わせてください。",
  ],
  DAMAGED: [
    "The server's copy of this is damaged. Tell the operator.",
    "サーバーに保存されたデータが壊れています。管理者に伝えてください。",
  ],
  TOO_LARGE: ["That is too large for this server.", "大きすぎるため、受け付けられません。"],
  TOO_MANY_COMMITS: [
    "This game has grown too long. Concede, or ask a judge to end it.",
    "対戦が長さの上限に達しました。投了するか、ジャッジに終了を依頼してください。",
  ],
};

/** A refusal in the visitor's terms. */
export function refusalOf({ reason, message }: Problem): string {
  const known = REASONS[reason];
  return known ? say(...known) : message;
}

/** What went wrong, in the visitor's language and terms, if it is anything that we expect. */
export function explanationOf(error: unknown): string | undefined {
  if (error instanceof Explained) return error.message;
  if (error instanceof UnreadableRecord) {
    return say(error.message, "記録ファイルとして読めません。壊れているか、途中で切れています。");
  }
  if (!(error instanceof ConnectError)) return undefined;
  const problem = problemOf(error);
  if (problem && (problem.rule || problem.reason in REASONS)) return refusalOf(problem);
  if (isTransient(error)) {
    return reachable.value
      ? say(
          "The server was away, and is back. Try again.",
          "接続が戻りました。やり直してください。",
        )
      : say("The server cannot be reached.", "サーバーに接続できません。");
  }
  switch (error.code) {
    case Code.ResourceExhausted:
      return say(
        "The server is too busy for this just now. Try again in a moment.",
        "サーバーが混み合っています。少し待ってからやり直してください。",
      );
    case Code.Unauthenticated:
    case Code.PermissionDenied:
      return say(
        "You do not have the right to do this on this server.",
        "このサーバーでは、その操作を行う権限がありません。",
      );
    case Code.DataLoss:
      return say(
        "The server changed its sealed shuffles after you joined. Do not trust this game.",
        "着席の後で、封印されたシャッフルをサーバーが変更しました。この対戦は信頼できません。",
      );
    default:
      return undefined;
  }
}

/** What the forms call a field of a request, where its fault does not say. */
export function fieldName(field: string): string | undefined {
  // The forms register no deck but a bot's.
  if (/^seats\[\d+\]\.deck/.test(field)) return say("The bot's deck:", "ボットのデッキ：");
  return {
    player_name: say("Your name:", "あなたの名前："),
    seed: say("The seed:", "シード："),
    statement: say("What you wrote:", "異議の内容："),
    reason: say("The reason:", "理由："),
    file_name: say("The file's name:", "ファイル名："),
  }[field];
}
