/** The size that a tab has without emulation, scroll bars included. */
() => ({ width: innerWidth, height: innerHeight });
