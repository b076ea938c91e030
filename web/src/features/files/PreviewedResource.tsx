import { Button, Input } from 'antd'
import { stringify } from 'yaml'
import type { ImportedResource, Problem } from '@/api/schema'
import { Changes } from '@/deploy/Changes'
import { useTexts, wordFor } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { useKindLabel } from '@/registry/words'
import { CodeBlock } from '@/ui/CodeBlock'
import { Field } from '@/ui/Field'
import { Pill, type Tone } from '@/ui/Pill'
import { Problems } from '@/ui/Problems'
import { effectNames, texts } from './texts'

const tones: Record<string, Tone> = { create: 'success', update: 'warning' }

interface PreviewedResourceProps {
  resource: ImportedResource
  problems: Problem[]
  keepsLabels: boolean
  name: string
  onRename: (name: string) => void
}

export function PreviewedResource({ resource, problems, keepsLabels, name, onRename }: PreviewedResourceProps) {
  const t = useTexts(texts)
  const effects = useTexts(effectNames)
  const kindLabel = useKindLabel()
  const { managedAs } = resource
  const effect = resource.effect ?? (resource.exists ? 'update' : 'create')
  return (
    <div className="stack tight">
      <div className="row">
        <span className="quiet">{kindLabel(resource.kind)} /</span>
        <strong>{resource.name}</strong>
        <Pill tone={tones[effect]}>{wordFor(effects, effect)}</Pill>
        {resource.connection && <span className="quiet">{t.onConnection(resource.connection)}</span>}
        {resource.exists && keepsLabels && <span className="quiet">{t.labelsKept}</span>}
      </div>
      <div style={{ maxWidth: 560 }}>
        <Field label={t.nameOf(resource.nameInFile)} hint={t.nameHint}>
          <Input
            autoComplete="off"
            placeholder={resource.nameInFile}
            value={name}
            onChange={(event) => onRename(event.target.value.trim())}
          />
        </Field>
      </div>
      {managedAs && (
        <Button style={{ alignSelf: 'start' }} onClick={() => onRename(managedAs)}>
          {t.importInto(managedAs)}
        </Button>
      )}
      <Problems problems={problems} />
      {resource.changes.length > 0 && (
        <KindFieldNames kind={resource.kind}>
          <Changes changes={resource.changes} />
        </KindFieldNames>
      )}
      {Object.keys(resource.spec).length > 0 && (
        <details>
          <summary>{t.spec}</summary>
          <CodeBlock>{stringify(resource.spec)}</CodeBlock>
        </details>
      )}
    </div>
  )
}
