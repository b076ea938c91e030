import { api, apiPrefix, call } from './client'
import { firstTried } from './repeats'
import type { TokenInput } from './schema'
import { useTenant } from './session'

const dayMs = 24 * 60 * 60 * 1000

/** Makes a token that lasts for some days, or the server's default. */
export function useMakeToken() {
  const tenant = useTenant()
  return (token: Omit<TokenInput, 'expiresAt'>, days?: number) => {
    // The days count from one moment, so that a repeat after a lost reply asks for the very same token.
    const start = firstTried('POST', `${apiPrefix}/tenants/${tenant}/tokens`)
    const expiresAt = days ? new Date(start + days * dayMs).toISOString() : undefined
    return call(api.POST('/tenants/{tenant}/tokens', { params: { path: { tenant } }, body: { ...token, expiresAt } }))
  }
}
