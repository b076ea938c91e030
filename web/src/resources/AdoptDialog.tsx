import { Input } from 'antd'
import { Suspense, useRef, useState } from 'react'
import { useNavigate } from 'react-router'
import { api } from '@/api/client'
import { ApiError, statusOf, unlessDoneAlready } from '@/api/errors'
import { useNameRule } from '@/api/queries'
import { useLink, useTenant } from '@/api/session'
import { useTexts } from '@/i18n'
import { kindView } from '@/registry'
import type { TargetPickerProps } from '@/registry/feature'
import { Field } from '@/ui/Field'
import { useFieldWords } from '@/ui/fieldWords'
import { FormDialog } from '@/ui/FormDialog'
import { common } from '@/ui/texts'
import { ConnectionField, NameField } from './fields'
import { texts } from './texts'

function TypedTarget({ value, onChange }: TargetPickerProps) {
  return (
    <Field label={useTexts(texts).externalId} required>
      <Input value={value} onChange={(event) => onChange(event.target.value.trim())} />
    </Field>
  )
}

/** Makes a resource from something that already exists. */
export function AdoptDialog({ kind, onClose }: { kind: string; onClose: () => void }) {
  const t = useTexts(texts)
  const { isName, nameRule } = useNameRule()
  const { rethrow } = useFieldWords({ externalId: texts.externalId, connection: common.connection })
  const tenant = useTenant()
  const link = useLink()
  const navigate = useNavigate()
  const [name, setName] = useState('')
  const [connection, setConnection] = useState('')
  const [externalId, setExternalId] = useState('')
  const unanswered = useRef('')
  const TargetPicker = kindView(kind)?.TargetPicker ?? TypedTarget

  async function adopt() {
    const params = { path: { tenant, kind, name } }
    // A pull under a name in use would replace that resource's draft.
    const taken = await api.GET('/tenants/{tenant}/{kind}/{name}', { params }).catch((error) => {
      if (statusOf(error) !== 404) throw error
    })
    const body = { connection, externalId }
    const request = JSON.stringify([name, body])
    // After a lost reply, it is the first try that has taken the name.
    if (taken && unanswered.current !== request)
      throw new ApiError(409, {
        problems: [{ severity: 'error', code: 'nameTaken', path: 'name', message: t.nameTaken }],
      })
    try {
      await api.POST('/tenants/{tenant}/{kind}/{name}/pull', { params, body }).catch(unlessDoneAlready)
    } catch (error) {
      if (error instanceof ApiError && error.unanswered) unanswered.current = request
      rethrow(error)
    }
    await navigate(link(kind, name))
  }

  return (
    <FormDialog
      title={t.adopt}
      submitLabel={t.adoptSubmit}
      disabledBecause={!connection ? t.chooseConnection : !isName(name) && nameRule}
      onSubmit={adopt}
      onClose={onClose}
    >
      <p className="quiet" style={{ marginTop: 0 }}>
        {t.adoptHint}
      </p>
      <ConnectionField
        kind={kind}
        value={connection}
        onChange={(chosen) => {
          setConnection(chosen)
          setExternalId('')
        }}
      />
      <Suspense>
        {connection && <TargetPicker connection={connection} value={externalId} onChange={setExternalId} />}
      </Suspense>
      <NameField value={name} onChange={setName} />
    </FormDialog>
  )
}
