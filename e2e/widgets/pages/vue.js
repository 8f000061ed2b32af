import { createApp, reactive } from "vue";

const state = reactive({ name: "", bio: "", age: 0, day: "", plan: "free", days: [], news: false, pay: "card", sent: false });
window.state = () => JSON.parse(JSON.stringify(state));

createApp({
  setup: () => ({ state }),
  template: `
    <form style="display: grid; gap: 8px; width: 300px" @submit.prevent="state.sent = true">
      <label>Name <input v-model="state.name" required></label>
      <label>Bio <textarea v-model.lazy="state.bio"></textarea></label>
      <label>Age <input type="number" v-model.number="state.age"></label>
      <label>Start <input type="date" v-model="state.day"></label>
      <label>Plan <select v-model="state.plan"><option value="free">Free</option><option value="pro">Professional</option></select></label>
      <label>Days <select multiple v-model="state.days"><option v-for="day in ['Mon', 'Tue', 'Wed']">{{ day }}</option></select></label>
      <label><input type="checkbox" v-model="state.news"> Newsletter</label>
      <fieldset>
        <legend>Payment</legend>
        <label><input type="radio" name="pay" value="card" v-model="state.pay"> Card</label>
        <label><input type="radio" name="pay" value="bank" v-model="state.pay"> Bank transfer</label>
      </fieldset>
      <button>Join</button>
    </form>`,
}).mount("#app");
