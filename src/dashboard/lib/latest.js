/** Runs a job after each change, and never lets an older result replace a newer one. */

/**
 * @param {(signal: AbortSignal) => Promise<() => Promise<void>>} load resolves to the step that shows its result
 * @param {(busy: boolean) => void} setBusy
 * @returns {() => Promise<void>} starts the job, at most once a frame
 */
export function latestOnly(load, setBusy) {
  /** Oldest first. @type {AbortController[]} */
  const loading = [];
  /** @type {Promise<void> | null} */
  let scheduled = null;
  let unfinished = 0;

  async function run() {
    scheduled = null;
    // The oldest load is spared, or on a slow link a moving slider would never see an answer.
    if (loading.length > 1) loading.pop()?.abort();
    const controller = new AbortController();
    loading.push(controller);
    const show = await load(controller.signal);
    if (controller.signal.aborted) return;
    for (const outdated of loading.splice(0, loading.indexOf(controller) + 1)) outdated.abort();
    await show();
  }

  return () => {
    if (scheduled) return scheduled;
    unfinished += 1;
    setBusy(true);
    scheduled = new Promise(requestAnimationFrame).then(run).finally(() => setBusy(--unfinished > 0));
    return scheduled;
  };
}
