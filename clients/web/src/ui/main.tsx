import { render } from "preact";
import { App } from "./App.js";
import { isOnlyLooking } from "./core/setting.js";
import { Showcase } from "./Showcase.js";
import "./styles/index.css";

render(isOnlyLooking ? <Showcase /> : <App />, document.body);
