import { MutationCache, QueryClient, type Query } from '@tanstack/react-query'
import createFetchClient from 'openapi-fetch'
import createQueryHooks from 'openapi-react-query'
import { language } from '@/i18n'
import { ApiError, hasCode, isDoneAlready, statusOf } from './errors'
import { forgetWrites, keyWrites } from './repeats'
import type { paths } from './schema'

export const apiPrefix = '/api/v1'

/** The generated client. Every call that does not succeed throws an ApiError. */
export const api = createFetchClient<paths>({
  baseUrl: apiPrefix,
  querySerializer: { array: { style: 'form', explode: false } },
})

/** React Query hooks over the client. */
export const $api = createQueryHooks(api)

/** The body of a call, as in `await call(api.GET('/me'))`. */
export async function call<T>(reply: Promise<{ data?: T }>) {
  return (await reply).data as T
}

/** Options for a query, such as a plan, that must not change under its reader's eyes. */
export const readOnce = { gcTime: 0, staleTime: Infinity, meta: { readOnce: true } }

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: 5_000, retry: (tries, error) => tries < 2 && statusOf(error) === 0, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  // One write can change many views, and only those on screen are read again.
  mutationCache: new MutationCache({
    onSuccess: afterWrite,
    onError(error) {
      if (isDoneAlready(error)) return afterWrite()
      // The key has made a token that can no longer be shown, so the next try must ask for a new one.
      if (hasCode(error, 'tokenNotShownAgain')) return afterWrite()
      if (!(error instanceof ApiError) || !error.unanswered) return
      error.mayHaveActed = true
      void refresh()
    },
  }),
})

function afterWrite(): Promise<void> {
  forgetWrites()
  return refresh()
}

/** Reads again what is on screen. */
export async function refresh(only: (query: Query) => boolean = () => true): Promise<void> {
  const queries = queryClient.getQueryCache().findAll({ predicate: (query) => !query.meta?.readOnce && only(query) })
  await Promise.all(queries.map(readAgain))
}

// A read under way may have begun before the change, so another follows it. Cancelling it instead would
// let a stream of events keep a slow read from ever ending.
async function readAgain({ promise, queryKey }: Query) {
  await Promise.allSettled([promise])
  await queryClient.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false })
}

api.use(keyWrites, {
  onRequest({ request }) {
    request.headers.set('Accept-Language', language.get())
  },
  async onResponse({ response, schemaPath }) {
    if (response.ok) return
    if (response.status === 401 && schemaPath !== '/me') void refresh((query) => query.queryKey[1] === '/me')
    // A proxy in front of the server answers with pages of its own.
    const isProblem = response.headers.get('Content-Type')?.includes('json')
    throw new ApiError(response.status, isProblem ? await response.json() : {})
  },
  onError: ({ request }) => (request.signal.aborted ? undefined : new ApiError(0)),
})
