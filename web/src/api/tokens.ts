import { useState } from 'react'
import { api, call } from './client'
import type { TokenInput } from './schema'
import { useTenant } from './session'

const dayMs = 24 * 60 * 60 * 1000

/** Makes a token that lasts for some days, or the server's default. */
export function useMakeToken() {
  const tenant = useTenant()
  // The days count from one moment, so that a repeat after a lost reply asks for the very same token.
  const [opened] = useState(Date.now)
  return (token: Omit<TokenInput, 'expiresAt'>, days?: number) => {
    const expiresAt = days ? new Date(opened + days * dayMs).toISOString() : undefined
    return call(api.POST('/tenants/{tenant}/tokens', { params: { path: { tenant } }, body: { ...token, expiresAt } }))
  }
}
