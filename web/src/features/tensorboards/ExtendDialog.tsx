import { Button, InputNumber } from 'antd'
import { useState } from 'react'
import { useNavigate } from 'react-router'
import { api, call } from '@/api/client'
import { ExtendRequest } from '@/api/limits.json'
import { useLink, useTenant } from '@/api/session'
import { useLanguage, useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { Field } from '@/ui/Field'
import { FormDialog } from '@/ui/FormDialog'
import { duration, minutesPer } from './lifetime'
import { texts } from './texts'

const usual = [minutesPer.hour, 4 * minutesPer.hour, minutesPer.day]

export function ExtendDialog({ resource: { name }, onClose }: ResourceProps & { onClose: () => void }) {
  const t = useTexts(texts)
  const language = useLanguage()
  const tenant = useTenant()
  const link = useLink()
  const navigate = useNavigate()
  const [minutes, setMinutes] = useState(minutesPer.hour)

  async function extend() {
    const { id } = await call(
      api.POST('/tenants/{tenant}/tensorboards/{name}/extend', {
        params: { path: { tenant, name } },
        body: { minutes },
      }),
    )
    const { state } = await call(
      api.GET('/tenants/{tenant}/deployments/{id}', { params: { path: { tenant, id }, query: { wait: '15s' } } }),
    ).catch(() => ({ state: undefined })) // It has been asked for, so the form must not report a failure.
    // Its own page says why it failed, or what it waits for.
    if (state !== 'succeeded') await navigate(link('deployments', id))
  }
  return (
    <FormDialog
      title={t.extendTitle(name)}
      submitLabel={t.extend}
      disabledBecause={minutes < ExtendRequest.minutes.minimum && t.enterMinutes}
      onSubmit={extend}
      onClose={onClose}
    >
      <Field label={t.extendBy}>
        <InputNumber
          precision={0}
          style={{ width: 200 }}
          value={minutes || null}
          onChange={(n) => setMinutes(n ?? 0)}
        />
      </Field>
      <div className="row">
        {usual.map((amount) => (
          <Button key={amount} size="small" onClick={() => setMinutes(amount)}>
            {duration(language, amount)}
          </Button>
        ))}
      </div>
    </FormDialog>
  )
}
