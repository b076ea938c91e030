import { Alert } from 'antd'
import { Link } from 'react-router'
import type { DriftedField, RestoredResource } from '@/api/schema'
import { useLink } from '@/api/session'
import { FieldPath, FieldTable, Value } from '@/deploy/Changes'
import { useTexts } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Pill } from '@/ui/Pill'
import { common } from '@/ui/texts'
import { texts } from './texts'

/** How one target differs from the backup. */
export function Differences({ kind, name, repair, missing, readError, drift }: RestoredResource) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const link = useLink()
  return (
    <div className="stack tight">
      <div className="row">
        <Link to={link(kind, name, 'drift')}>{name}</Link>
        {missing && <Pill tone="danger">{t.missing}</Pill>}
        {repair && readError && <Pill tone="warning">{t.repairEnds}</Pill>}
        {repair && !readError && !missing && <Pill tone="danger">{t.repairPutsBack}</Pill>}
      </div>
      {readError && <Alert type="warning" showIcon title={t.unread} description={readError.message} />}
      {drift.length > 0 && (
        <KindFieldNames kind={kind}>
          <FieldTable<DriftedField>
            dataSource={drift}
            columns={[
              { title: c.field, render: (_, { path }) => <FieldPath path={path} /> },
              { title: t.inBackup, render: (_, { path, applied }) => <Value path={path} value={applied} /> },
              { title: t.onTarget, render: (_, { path, live }) => <Value path={path} value={live} /> },
            ]}
          />
        </KindFieldNames>
      )}
    </div>
  )
}
