// Keeps a copy of the studio's own files, for a reload while the server is away. It never touches the API.

const cacheName = 'spanloop-studio-1'

/** These are named by their content, so a copy never goes stale. */
const isAsset = url => url.origin === location.origin && url.pathname.startsWith('/assets/')

async function asset(request) {
  const cache = await caches.open(cacheName)
  const kept = await cache.match(request, { ignoreVary: true })
  if (kept) return kept
  const response = await fetch(request)
  if (response.ok) cache.put(request, response.clone()).catch(() => undefined)
  return response
}

/** Every address has the same page. A different one means a new release, whose assets have other names. */
async function keepPage(response) {
  if (!response.ok || response.redirected || !response.headers.get('content-type')?.startsWith('text/html')) return
  const old = await caches.match('/')
  if (old && (await old.text()) !== (await response.clone().text())) await caches.delete(cacheName)
  await (await caches.open(cacheName)).put('/', response)
}

async function page(event) {
  const response = await fetch(event.request).catch(() => undefined)
  // Above 501 it is a proxy that answers, saying that the server is down.
  if (!response || response.status > 501) return (await caches.match('/')) ?? response ?? Response.error()
  event.waitUntil(keepPage(response.clone()))
  return response
}

addEventListener('install', () => skipWaiting())
addEventListener('activate', event => event.waitUntil(clients.claim()))

addEventListener('fetch', event => {
  const url = new URL(event.request.url)
  if (isAsset(url)) event.respondWith(asset(event.request))
  else if (event.request.mode === 'navigate' && !url.pathname.startsWith('/api/')) event.respondWith(page(event))
})

addEventListener('message', event => {
  const loaded = event.data.filter(address => isAsset(new URL(address)))
  const keepAll = async () => {
    await Promise.all(loaded.map(asset))
    await keepPage(await fetch('/', { headers: { accept: 'text/html' } }))
  }
  event.waitUntil(keepAll().catch(() => undefined))
})
