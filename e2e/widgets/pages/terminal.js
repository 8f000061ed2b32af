import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

// ?webgl draws the text as pixels. As in real apps, no global leads to the terminal.
const terminal = new Terminal({ rows: 8, cols: 40 });
terminal.open(document.getElementById("app"));
if (location.search.includes("webgl")) terminal.loadAddon(new WebglAddon());

const ran = [];
let line = "";
let asksForPassword = false;

// The shell answers as if over a socket: from a worker, with no timeout in the page.
const relay = new Worker(URL.createObjectURL(new Blob(["onmessage = ({ data }) => setTimeout(() => postMessage(data.text), data.delay)"])));
relay.onmessage = ({ data }) => terminal.write(data);
const answer = (text, delay = 20) => relay.postMessage({ text, delay });

function run(command) {
  const [name, word] = command.split(" ");
  ran.push(command);
  asksForPassword = name === "sudo";
  answer("\r\n");
  if (asksForPassword) answer("Password: ");
  else if (name === "seq") answer(`${Array.from({ length: Number(word) }, (_, i) => `line ${i + 1}\r\n`).join("")}$ `);
  else if (name === "build") answer("built in time\r\n$ ", Number(word));
  else answer(name === "echo" ? `${command.slice(5)}\r\n$ ` : "$ ");
}

terminal.onData((keys) => {
  if (keys === "\x15") answer("\b \b".repeat(line.length));
  else if (keys === "\r") run(line);
  else if (!asksForPassword) answer(keys);
  line = keys === "\r" || keys === "\x15" ? "" : line + keys;
});
terminal.write("$ ");

window.state = () => ({ ran: ran.join("; "), drawnRows: document.querySelectorAll(".xterm-rows > *").length });
