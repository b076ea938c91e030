import { useMutation } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { JsonSchema } from '@/api/jsonSchema'
import { useKindInfo } from '@/api/queries'
import { useCan, useSubtrees } from '@/api/session'
import { hasSecrets, isObject, withoutSecrets } from '@/editing/schema'
import { useUnsaved } from '@/editing/unsaved'
import { useSave } from '@/editing/useSave'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { ValueSlot } from '@/registry/ValueSlot'
import { FieldNamesContext } from '@/ui/fieldWords'
import { Panel } from '@/ui/Page'
import { ErrorNotice } from '@/ui/Problems'
import { YamlEditor } from '@/ui/YamlEditor'
import { DraftControls } from './DraftControls'
import { specToText, textToSpec } from './specText'
import { texts } from './texts'

const anySchema: JsonSchema = {}

/** The text without its secrets. In text that does not parse there is no telling where they are, so none is kept. */
function storableText(schema: JsonSchema, text: string) {
  if (!hasSecrets(schema)) return text
  try {
    const spec = textToSpec(schema, text)
    return isObject(spec) ? specToText(schema, withoutSecrets(schema, spec)) : undefined
  } catch {
    return undefined
  }
}

export default function YamlTab({ resource }: ResourceProps) {
  const { id, kind, name, revision } = resource
  const t = useTexts(texts)
  const schema = useKindInfo(kind)?.schema ?? anySchema
  const delegated = useSubtrees(id).length > 0
  const mayEdit = useCan()('editor') || delegated
  const save = useSave()
  const saved = useMemo(() => specToText(schema, resource.spec), [schema, resource.spec])
  const edit = useUnsaved(`yaml/${id}`, { revision, text: saved }, (value) => {
    const text = storableText(schema, value.text)
    return text === undefined ? undefined : { ...value, text }
  })
  const saving = useMutation({
    async mutationFn(note: string | undefined) {
      const spec = textToSpec(schema, edit.value.text)
      if (!isObject(spec)) throw new Error(t.notAMapping)
      return save({ kind, name, spec, note, revision: edit.value.revision })
    },
    onSuccess: (result) => result && edit.discard(),
  })
  return (
    <Panel>
      <div className="row">
        <span className="grow quiet">{t.hint}</span>
        <DraftControls
          dirty={edit.dirty}
          discard={edit.discard}
          saving={saving}
          needs={delegated ? undefined : 'editor'}
        />
      </div>
      <ValueSlot name="note" resource={resource} path="" />
      {/* In YAML, a field goes by its path. */}
      <FieldNamesContext value={{}}>
        <ErrorNotice error={saving.error} />
      </FieldNamesContext>
      <YamlEditor
        label={t.editor}
        height="max(320px, 100vh - 320px)"
        value={edit.value.text}
        onChange={mayEdit ? (text) => edit.change({ text }) : undefined}
      />
    </Panel>
  )
}
