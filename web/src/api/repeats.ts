import type { Middleware } from 'openapi-fetch'
import { ApiError } from './errors'

const keyHeader = 'Idempotency-Key'
const storageKey = 'openWrites'

/** The server remembers a request for this long. After that, the same request is a new one. */
const lifetimeMs = 60 * 60 * 1000

/**
 * What the keys of the writes to one address are made from, until one is known to have worked. This tab's storage has a
 * copy, for a repeat after a reload. None of it comes from a body, since even a digest would let a password be guessed.
 */
interface OpenWrite {
  id: string
  salt: string
  since: number
}

/** By method and address. */
const openWrites = new Map(stored())

function stored(): [string, OpenWrite][] {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? '[]')
  } catch {
    return []
  }
}

function store() {
  try {
    sessionStorage.removeItem(storageKey) // If the new copy is over the quota, the old one must not come back.
    if (openWrites.size > 0) sessionStorage.setItem(storageKey, JSON.stringify([...openWrites]))
  } catch {
    // The write goes ahead, and is still safe to repeat until the page is reloaded.
  }
}

function forget(which: (address: string) => boolean) {
  for (const address of openWrites.keys()) if (which(address)) openWrites.delete(address)
  store()
}

// crypto.randomUUID and crypto.subtle are missing on a page that is served over plain HTTP.
const random = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/** FNV-1a, which only has to tell apart the few bodies that one person sends to one address. */
function checksum(text: string) {
  let sum = 0x811c9dc5
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193)
  return sum >>> 0
}

function openWrite(address: string) {
  const known = openWrites.get(address)
  if (known && Date.now() - known.since < lifetimeMs) return known
  const write = { id: random(), salt: random(), since: Date.now() }
  openWrites.set(address, write)
  store()
  return write
}

function addressOf({ method, url }: Request) {
  const { pathname, search } = new URL(url)
  return `${method} ${pathname}${search}`
}

/** When a write was first tried. A body that holds a time takes it from here, so that its repeat reads the same. */
export const firstTried = (method: string, path: string) => openWrite(`${method} ${path}`).since

/** Gives every write a key. A repeat, as after a lost reply, gets the same key, by which the server knows it. */
export const keyWrites: Middleware = {
  async onRequest({ request, params }) {
    if (request.method === 'GET' || params.query?.dryRun) return
    const { id, salt } = openWrite(addressOf(request))
    request.headers.set(keyHeader, `${id}-${checksum(salt + (await request.clone().text()))}`)
  },
  async onResponse({ request, response }) {
    if (!request.headers.has(keyHeader) || !response.ok) return
    // A reply that breaks off is lost too.
    await response
      .clone()
      .arrayBuffer()
      .catch(() => {
        throw new ApiError(0)
      })
    forget((address) => address === addressOf(request))
  },
}

/** Once a person has seen a write work, whatever they send next is a new request, even if it reads like an old one. */
export const forgetWrites = () => forget(() => true)

/** Returns a function that forgets the writes made from now on: a dialog that is opened again starts afresh. */
export function watchWrites() {
  const earlier = new Set(openWrites.keys())
  return () => forget((address) => !earlier.has(address))
}
