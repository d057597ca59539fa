// Lets a test move a page's timers on, or hold them still. Otherwise they run as usual.
(() => {
  const { setTimeout: set, clearTimeout: clear } = window;
  const pending = new Map();
  let isStopped = false;

  window.setTimeout = (action, delay = 0, ...values) => {
    const run = () => {
      clearTimeout(id);
      action(...values);
    };
    const id = set(() => isStopped || run(), delay);
    pending.set(id, { run, due: performance.now() + delay });
    return id;
  };

  window.clearTimeout = (id) => {
    pending.delete(id);
    clear(id);
  };

  window.timers = {
    stop() {
      isStopped = true;
    },

    resume() {
      isStopped = false;
      this.skip(0);
    },

    skip(milliseconds) {
      const until = performance.now() + milliseconds;
      const inOrder = [...pending].sort(([, a], [, b]) => a.due - b.due);
      for (const [id, { run, due }] of inOrder) {
        if (due <= until && pending.has(id)) run();
      }
    },
  };
})();
