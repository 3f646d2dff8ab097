/**
 * Lets the studio be reloaded while the server is away. Browsers allow that only on HTTPS and localhost; on plain HTTP
 * an open page goes on working, and its changes wait in the outbox all the same.
 */
export async function keepPageForOffline(): Promise<void> {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return
  await navigator.serviceWorker.register('/service-worker.js')
  const { active } = await navigator.serviceWorker.ready
  // What was loaded before the worker took over has not passed through it.
  active?.postMessage(performance.getEntriesByType('resource').map(entry => entry.name))
}
