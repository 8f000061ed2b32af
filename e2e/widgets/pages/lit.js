import { html, LitElement } from "lit";

class TaskRow extends LitElement {
  static properties = { task: {} };

  render() {
    const emit = (type) => () => this.dispatchEvent(new Event(type));
    return html`
      <label><input type="checkbox" .checked=${this.task.done} @change=${emit("flip")}> ${this.task.title}</label>
      <button @click=${emit("drop")}>Remove</button>`;
  }
}

class TaskList extends LitElement {
  static properties = { draft: {}, priority: {}, tasks: {} };

  constructor() {
    super();
    Object.assign(this, { draft: "", priority: "Low", tasks: [{ title: "Water plants", priority: "Low", done: false }] });
    window.state = () => ({ draft: this.draft, priority: this.priority, tasks: this.tasks });
  }

  add(event) {
    event.preventDefault();
    this.tasks = [...this.tasks, { title: this.draft, priority: this.priority, done: false }];
    this.draft = "";
  }

  render() {
    return html`
      <form @submit=${this.add}>
        <label>Task <input .value=${this.draft} @input=${(event) => (this.draft = event.target.value)}></label>
        <label>Priority
          <select @change=${(event) => (this.priority = event.target.value)}><option>Low</option><option>High</option></select>
        </label>
        <button>Add</button>
      </form>
      <ul>${this.tasks.map((task, index) => html`
        <li><task-row .task=${task}
          @flip=${() => (this.tasks = this.tasks.with(index, { ...task, done: !task.done }))}
          @drop=${() => (this.tasks = this.tasks.toSpliced(index, 1))}></task-row></li>`)}
      </ul>`;
  }
}

customElements.define("task-row", TaskRow);
customElements.define("task-list", TaskList);
document.getElementById("app").append(new TaskList());
