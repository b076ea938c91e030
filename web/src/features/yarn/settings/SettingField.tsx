import { AutoComplete, Input, Select } from 'antd'
import { Fragment, useState } from 'react'
import type { Problem, SettingView } from '@/api/schema'
import { useTexts } from '@/i18n'
import { Action } from '@/ui/Action'
import { Field } from '@/ui/Field'
import { Pill } from '@/ui/Pill'
import { common } from '@/ui/texts'
import { texts } from './texts'

/** Hadoop's own classes are told apart by their last part. */
const brief = (value: string) => (value.startsWith('org.apache.') ? value.slice(value.lastIndexOf('.') + 1) : value)

interface SettingFieldProps {
  setting: SettingView
  value?: string
  problems: Problem[]
  disabled?: boolean
  onChange: (value?: string) => void
}

export function SettingField({ setting, value, problems, disabled, onChange }: SettingFieldProps) {
  const choices = setting.type === 'boolean' ? ['true', 'false'] : setting.choices
  const options = choices?.map((choice) => ({ value: choice, label: brief(choice) }))
  const control = {
    value,
    // What the release lacks can still be cleared.
    disabled: disabled || (Boolean(setting.needs) && !value),
    placeholder: setting.source === 'own' ? undefined : brief(setting.effective ?? ''),
  }
  const change = (text?: string) => onChange(text || undefined)
  function input() {
    if (!options) return <Input {...control} autoComplete="off" onChange={(event) => change(event.target.value)} />
    const Choice = setting.type === 'class' ? AutoComplete : Select
    return <Choice {...control} allowClear options={options} onChange={change} />
  }
  return (
    <Field
      label={setting.title}
      hint={<Notes setting={setting} />}
      error={problems.map(({ message }) => message).join(' ')}
    >
      {input()}
    </Field>
  )
}

/** A long key wraps after a dot, and not within a word. */
function Key({ name }: { name: string }) {
  return (
    <code>
      {name.split(/(?<=\.)/).map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </code>
  )
}

function Notes({ setting }: { setting: SettingView }) {
  const t = useTexts(texts)
  const { key, help, range, effective, source, from = '', restart, needs } = setting
  const origin = source === 'parent' || source === 'derived' ? t[source](from) : source && t[source]
  return (
    <div className="setting-notes">
      {effective && (
        <div>
          {t.inForce} <strong>{brief(effective)}</strong> · {origin}
        </div>
      )}
      <div>
        {help} {range && <span style={{ display: 'inline-block' }}>{t.range(range)}</span>}
      </div>
      <div>
        <Key name={key} /> {restart && <Pill>{t.restart}</Pill>} {needs && <Pill>{t.needs(needs)}</Pill>}
      </div>
    </div>
  )
}

interface PatternFieldProps {
  setting: SettingView
  disabled?: boolean
  onAdd: (key: string) => void
}

/** Asks for the name that a key such as user-settings.{user}.weight needs. */
export function PatternField({ setting, disabled, onAdd }: PatternFieldProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const [name, setName] = useState('')
  function add() {
    if (name) onAdd(setting.key.replace(/\{\w+\}/, () => name))
    setName('')
  }
  return (
    <Field label={setting.title} hint={<Notes setting={setting} />}>
      <Input
        placeholder={t.nameToAdd(/\{\w+\}/.exec(setting.key)?.[0] ?? '')}
        autoComplete="off"
        disabled={disabled || Boolean(setting.needs)}
        value={name}
        onChange={(event) => setName(event.target.value.trim())}
        onPressEnter={(event) => {
          event.preventDefault() // The browser would submit the form.
          add()
        }}
        suffix={
          <Action type="link" size="small" style={{ height: 22 }} disabledBecause={!name && t.nameNeeded} onClick={add}>
            {c.add}
          </Action>
        }
      />
    </Field>
  )
}
