import { Button, Radio } from 'antd'
import { useState } from 'react'
import { stringify } from 'yaml'
import { useKindInfo } from '@/api/queries'
import type { Resource } from '@/api/schema'
import { FieldPath, FieldTable, Value } from '@/deploy/Changes'
import { useTexts } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Action } from '@/ui/Action'
import { Dialog } from '@/ui/Dialog'
import { download } from '@/ui/download'
import { merge, type Difference, type Side } from './merge'
import { withoutSecrets, type Spec } from './schema'
import { texts } from './texts'

interface ConflictDialogProps {
  base: Spec
  theirs: Resource
  mine: Spec
  onClose: (merged?: Spec) => void
}

export default function ConflictDialog({ base, theirs, mine, onClose }: ConflictDialogProps) {
  const t = useTexts(texts)
  const schema = useKindInfo(theirs.kind)?.schema ?? {}
  const [choices, setChoices] = useState<Record<string, Side>>({})
  const { spec, differences } = merge(schema, { base, theirs: theirs.spec, mine }, (path) => choices[path] ?? 'mine')
  const undecided = differences.some(({ path, changedBy }) => changedBy === 'both' && !choices[path])

  const savedAlready = differences.every(({ changedBy, schema: field }) => changedBy === 'mine' && field.writeOnly)

  const show = (row: Difference, version: Side | 'base') => (
    <Value
      path={row.path}
      value={row.schema.writeOnly && row[version] ? t.secret : withoutSecrets(row.schema, row[version])}
    />
  )
  const sideColumn = (side: Side) => ({
    title: t[side],
    render: (row: Difference) => {
      if (row.changedBy === side) return show(row, side)
      if (row.changedBy !== 'both') return <span className="quiet">{t.unchanged}</span>
      return (
        <Radio
          name={row.path}
          checked={choices[row.path] === side}
          onChange={() => setChoices({ ...choices, [row.path]: side })}
        >
          {show(row, side)}
        </Radio>
      )
    },
  })

  const footer = (
    <div className="row">
      <Button onClick={() => download(`${theirs.name}.yaml`, stringify(withoutSecrets(schema, mine)))}>
        {t.downloadMine}
      </Button>
      <span className="grow" />
      <Button onClick={() => onClose()}>{t.keepEditing}</Button>
      <Action type="primary" disabledBecause={undecided && t.chooseFirst} onClick={() => onClose(spec)}>
        {t.saveBoth}
      </Action>
    </div>
  )
  return (
    <Dialog
      title={savedAlready ? t.savedAlready : t.conflictTitle}
      width={880}
      zIndex={1050}
      footer={footer}
      onCancel={() => onClose()}
    >
      <p>{differences.length > 0 ? t.conflictBody(theirs.revision) : t.sameValues(theirs.revision)}</p>
      {differences.length > 0 && (
        <KindFieldNames kind={theirs.kind}>
          <FieldTable<Difference>
            dataSource={differences}
            columns={[
              { title: t.field, width: '31%', render: (row: Difference) => <FieldPath path={row.path} /> },
              { title: t.base, render: (row: Difference) => show(row, 'base') },
              sideColumn('theirs'),
              sideColumn('mine'),
            ]}
          />
        </KindFieldNames>
      )}
    </Dialog>
  )
}
