import { readFile } from "../../checker/file.js";
import type { Claim } from "../../checker/index.js";
import { say } from "../core/language.js";

const SUBJECTS_JA: Record<string, string> = {
  seal: "ファイルの封印（署名）",
  handovers: "署名鍵の引き継ぎ",
  key: "署名鍵が信頼できるかどうか",
  format: "記録の形式",
  game: "ゲームの種類",
  revision: "ルールのリビジョン",
  commits: "コミットの番号と順序",
  chain: "ハッシュチェーン",
  commitment: "シードと事前に公開されたハッシュの一致",
  packs: "カードパック",
  receipts: "保存したレシートとの一致",
  ending: "記録が対戦の全体かどうか",
  signatures: "プレイヤーの署名",
  signers: "署名鍵がプレイヤー本人のものかどうか",
  set_aside: "このサーバーの署名がないため除外したレシート",
  sealed_entropy: "席の確定までエントロピーを封印していたかどうか",
  unsigned: "署名のない操作（ボット、時間切れ、救済措置など）",
  rolls: "シャッフルと抽選",
  entropy: "プレイヤーのエントロピー",
  rulings: "ルール上の判定（この検証器はルールを持ちません）",
};

/** The checker speaks English. In Japanese each claim is named, and only a failure is quoted. */
export function claimText({ name, result, detail, seat, player, since }: Claim): string {
  const tooNew = ["format", "game", "revision"].includes(name);
  const outcome = {
    proved: "確認できました。",
    "not-proved": tooNew
      ? "この検証器は対応していません。新しいGyojiで開いてください。"
      : "ここでは確認できません。",
    failed: `一致しません（${detail}）`,
  };
  const who = seat !== undefined && (player || `席${seat + 1}`);
  const whose = !who ? "" : `［${who}${since ? `、${since}手目からの鍵` : ""}］`;
  return say(detail, `${SUBJECTS_JA[name] ?? name}${whose}：${outcome[result]}`);
}

/** Empty for a file that cannot be read, which the checks then report. */
export function gameIdOf(file: Uint8Array): string {
  try {
    return readFile(file).record.gameId;
  } catch {
    return "";
  }
}
