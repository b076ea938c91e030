import { Input, Select } from 'antd'
import type { Channel, ChannelInput } from '@/api/schema'
import { useTexts } from '@/i18n'
import { Field } from '@/ui/Field'
import { texts } from './texts'

interface EmailFieldsProps {
  value: ChannelInput
  /** The channel as it is saved, if that is an e-mail channel too. */
  stored?: Channel
  onChange: (part: Partial<ChannelInput>) => void
}

export function EmailFields({ value, stored, onChange }: EmailFieldsProps) {
  const t = useTexts(texts)
  const keepsPassword = stored?.secrets.includes('secret') && !value.url
  const text = (field: 'url' | 'from' | 'username') => (
    <Input
      autoComplete="off"
      value={value[field]}
      onChange={(event) => onChange({ [field]: event.target.value || undefined })}
    />
  )
  return (
    <>
      <Field label={t.mailServer} required={!stored} hint={stored ? t.stored : t.mailServerHint}>
        {text('url')}
      </Field>
      <Field label={t.from} required>
        {text('from')}
      </Field>
      <Field label={t.to} hint={t.toHint} required>
        <Select
          mode="tags"
          notFoundContent={null}
          tokenSeparators={[',', ';']}
          value={value.to ?? []}
          onChange={(to) => onChange({ to })}
        />
      </Field>
      <Field label={t.username} hint={t.usernameHint}>
        {text('username')}
      </Field>
      {value.username && (
        <Field label={t.password} required={!keepsPassword} hint={keepsPassword && t.stored}>
          <Input.Password
            autoComplete="new-password"
            value={value.secret ?? ''}
            onChange={(event) => onChange({ secret: event.target.value || undefined })}
          />
        </Field>
      )}
    </>
  )
}
