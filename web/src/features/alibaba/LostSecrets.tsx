import { Alert, Button } from 'antd'
import { useTexts } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { texts } from './texts'

/** Says which secrets a reload took from a form. */
export function LostSecrets({ paths, onDoWithout }: { paths: string[]; onDoWithout: () => void }) {
  const t = useTexts(texts)
  const { nameOf } = useFieldWords()
  // Only an item's field needs more than its own label to be found.
  const shortNameOf = (path: string) =>
    nameOf(path.includes('[') ? path : path.slice(path.lastIndexOf('.') + 1)) ?? path
  const doWithout = (
    <Button size="small" onClick={onDoWithout}>
      {t.doWithout}
    </Button>
  )
  return (
    paths.length > 0 && (
      <Alert type="warning" showIcon title={t.secretsLost(paths.map(shortNameOf).join(', '))} action={doWithout} />
    )
  )
}
