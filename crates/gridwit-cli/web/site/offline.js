// The page's side of `service-worker.js`.

let isAsked = false;

/** Has every file stored, and older versions removed. Without HTTPS or storage it does nothing. */
export async function keepForOffline() {
  if (isAsked) return;
  isAsked = true;
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    registration.active?.postMessage(import.meta.url);
  } catch {
    // The page works as well without, while there is a connection.
  }
}
