// The presses that this phone has not had answered. Each is stored under a name of its own, so that two tabs cannot
// overwrite each other's, and the queue outlasts a locked screen, a closed tab and a restart.
globalThis.PressQueue ??= class {
  #prefix;
  // Holds what the browser would not store, for as long as the page is open.
  #memory = new Map();

  constructor(name) {
    this.#prefix = `${name}:`;
  }

  get isKept() {
    return this.#memory.size === 0;
  }

  // Oldest first.
  get presses() {
    const stored = withStorage(() => Object.entries(localStorage)) ?? [];
    const own = stored.filter(([name]) => name.startsWith(this.#prefix)).map(([, text]) => JSON.parse(text));
    return [...own, ...this.#memory.values()].sort((a, b) => a.order - b.order);
  }

  add(fields) {
    const randomCharacter = () => Math.floor(Math.random() * 36).toString(36);
    const key = Array.from({ length: 16 }, randomCharacter).join("");
    const lastOrder = this.presses.at(-1)?.order ?? 0;
    const press = { ...fields, key, order: lastOrder + 1 };
    const isStored = withStorage(() => {
      localStorage.setItem(this.#prefix + key, JSON.stringify(press));
      return true;
    });
    if (!isStored) this.#memory.set(key, press);
  }

  remove({ key }) {
    this.#memory.delete(key);
    withStorage(() => localStorage.removeItem(this.#prefix + key));
  }
};
