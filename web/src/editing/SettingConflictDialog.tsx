import { Button } from 'antd'
import { FieldPath, FieldTable, Value } from '@/deploy/Changes'
import { useTexts } from '@/i18n'
import { Dialog } from '@/ui/Dialog'
import { FieldNamesContext, type FieldNames } from '@/ui/fieldWords'
import { differences, type Difference } from './settingDifferences'
import { texts } from './texts'

interface SettingConflictDialogProps {
  /** Undefined if they deleted it. */
  theirs?: object
  mine: object
  names: FieldNames
  onClose: (replace?: boolean) => void
}

export default function SettingConflictDialog({ theirs, mine, names, onClose }: SettingConflictDialogProps) {
  const t = useTexts(texts)
  const rows = theirs ? differences(theirs, mine) : []
  const changed = rows.length > 0 ? t.settingChanged : t.settingLooksSame
  const footer = (
    <div className="row" style={{ justifyContent: 'end' }}>
      <Button onClick={() => onClose()}>{t.doNotSave}</Button>
      <Button danger onClick={() => onClose(true)}>
        {t.saveMine}
      </Button>
    </div>
  )
  return (
    <Dialog
      title={theirs && rows.length === 0 ? t.savedAlready : t.conflictTitle}
      width={720}
      zIndex={1050}
      footer={footer}
      onCancel={() => onClose()}
    >
      <p>{theirs ? changed : t.settingDeleted}</p>
      {rows.length > 0 && (
        <FieldNamesContext value={names}>
          <FieldTable<Difference>
            dataSource={rows}
            columns={[
              { title: t.field, render: (row: Difference) => <FieldPath path={row.path} /> },
              { title: t.theirs, render: (row: Difference) => <Value path={row.path} value={row.theirs} /> },
              { title: t.mine, render: (row: Difference) => <Value path={row.path} value={row.mine} /> },
            ]}
          />
        </FieldNamesContext>
      )}
    </Dialog>
  )
}
