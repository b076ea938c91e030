import { Checkbox, Input, Select } from 'antd'
import { api } from '@/api/client'
import { useCatalog, useNameRule } from '@/api/queries'
import type { Channel, ChannelInput } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useUnsaved } from '@/editing/unsaved'
import { useClosing } from '@/editing/UnsavedGuard'
import { useSaveSetting } from '@/editing/useSaveSetting'
import { optionsOf, useLanguage, useTexts, wordFor } from '@/i18n'
import { NameField } from '@/resources/fields'
import { Field } from '@/ui/Field'
import { useFieldWords } from '@/ui/fieldWords'
import { FormDialog } from '@/ui/FormDialog'
import { common } from '@/ui/texts'
import { EmailFields } from './EmailFields'
import { channelTypes, eventNames, texts } from './texts'

const languages = { en: 'English', zh: '中文' }

const visibleIn = ({ type, events, language, from, to, username }: Channel | ChannelInput) => ({
  type,
  events,
  language,
  from,
  to,
  username,
})

interface ChannelDialogProps {
  channel?: Channel
  taken: string[]
  onClose: () => void
}

export function ChannelDialog({ channel, taken, onClose }: ChannelDialogProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { isName } = useNameRule()
  const tenant = useTenant()
  const reading = useLanguage()
  const initial = {
    name: channel?.name ?? '',
    etag: channel?.etag,
    type: channel?.type ?? 'webhook',
    events: channel?.events ?? [],
    language: channel?.language || reading,
    from: channel?.from,
    to: channel?.to,
    username: channel?.username,
  } as ChannelInput & { name: string; etag?: string }
  // The address is a secret too: a chat service's holds its key.
  const edit = useUnsaved(`channel/${initial.name}`, initial, (value) => ({
    ...value,
    url: undefined,
    secret: undefined,
  }))
  const closing = useClosing(edit, onClose)
  const { name, etag, from, to, username, ...general } = edit.value
  const isEmail = general.type === 'email'
  const body: ChannelInput = isEmail ? { ...general, from, to, username } : general
  // A mail server and a webhook share no address or secret.
  const stored = (channel?.type === 'email') === isEmail ? channel : undefined
  const hasSecret = stored?.secrets.includes('secret')
  const rules = useCatalog().data?.channelTypes.find((type) => type.name === body.type)
  const signs = rules?.signs
  const needsSecret = rules?.needsSecret && !hasSecret
  const filled =
    isName(name) && (stored || body.url) && (!isEmail || (from && to?.length)) && (!needsSecret || body.secret)
  const saveSetting = useSaveSetting()
  const labels = {
    type: common.type,
    url: isEmail ? texts.mailServer : texts.url,
    from: texts.from,
    to: texts.to,
    username: texts.username,
    events: texts.events,
    language: texts.language,
  }
  const { rethrow } = useFieldWords(labels)
  const path = { tenant, name }
  const save = () =>
    saveSetting({
      etag,
      put: (header) =>
        api.PUT('/tenants/{tenant}/channels/{name}', {
          params: { path, header },
          body: signs || body.username ? body : { ...body, secret: '' },
        }),
      get: () => api.GET('/tenants/{tenant}/channels/{name}', { params: { path } }),
      mine: visibleIn(body),
      hasSecret: body.url !== undefined || body.secret !== undefined,
      labels,
      values: { type: channelTypes, events: eventNames, language: (code) => wordFor(languages, code) },
      whenEmpty: { events: common.all },
      theirs: visibleIn,
    })
  return (
    <FormDialog
      title={channel?.name ?? t.add}
      submitLabel={c.save}
      needs="admin"
      disabledBecause={filled ? !channel && taken.includes(name) && t.nameTaken : c.incomplete}
      onSubmit={() => save().catch(rethrow)}
      {...closing}
    >
      {!channel && <NameField value={name} onChange={(typed) => edit.change({ name: typed })} />}
      <Field label={c.type} required>
        <Select
          value={body.type}
          onChange={(type) => edit.change({ type, secret: body.secret || undefined })}
          options={optionsOf(useTexts(channelTypes))}
        />
      </Field>
      {isEmail ? (
        <EmailFields value={body} stored={stored} onChange={edit.change} />
      ) : (
        <Field label={t.url} required={!stored} hint={stored && t.stored}>
          <Input
            autoComplete="off"
            value={body.url}
            onChange={(event) => edit.change({ url: event.target.value.trim() || undefined })}
          />
        </Field>
      )}
      {signs && (
        <Field
          label={t.secret}
          required={needsSecret}
          hint={hasSecret ? t.stored : needsSecret ? t.ownSecret : t.robotSecret}
        >
          <Input.Password
            autoComplete="new-password"
            value={body.secret ?? ''}
            onChange={(event) => edit.change({ secret: event.target.value || undefined })}
          />
        </Field>
      )}
      {signs && hasSecret && !rules.needsSecret && (
        <Checkbox
          style={{ marginBottom: 16 }}
          checked={body.secret === ''}
          onChange={(event) => edit.change({ secret: event.target.checked ? '' : undefined })}
        >
          {t.clearSecret}
        </Checkbox>
      )}
      <Field label={t.events} hint={t.eventsHint}>
        <Select
          mode="multiple"
          placeholder={c.all}
          value={body.events}
          onChange={(events) => edit.change({ events })}
          options={optionsOf(useTexts(eventNames))}
        />
      </Field>
      <Field label={t.language}>
        <Select
          value={body.language}
          onChange={(language) => edit.change({ language })}
          options={optionsOf(languages)}
        />
      </Field>
    </FormDialog>
  )
}
