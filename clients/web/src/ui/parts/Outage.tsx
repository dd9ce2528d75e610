import { api } from "../core/api.js";
import { reachable, streamLost } from "../core/connection.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { sending } from "../seats/writing.js";

/** A banner for as long as the server is away. It keeps calling, to learn when that ends. */
export function Outage() {
  const away = !reachable.value;
  useLoad(async () => away && api(undefined, 0).catalog.listGameKinds({}), [away]);
  if (!away && !streamLost.value) return null;
  return (
    <p class="offline" role="alert">
      {say("Reconnecting… Your games are safe.", "再接続しています…対戦は保存されています。")}
      {sending.value &&
        say(` Still to be sent: ${sending.value}`, `つながり次第、送信します：${sending.value}`)}
    </p>
  );
}
