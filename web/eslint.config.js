import js from '@eslint/js'
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript'
import imports from 'eslint-plugin-import-x'
import hooks from 'eslint-plugin-react-hooks'
import { readdirSync } from 'node:fs'
import { URL } from 'node:url'
import typescript from 'typescript-eslint'

/** The folders of src/. Each may import only from those before it. */
const layers = ['i18n', 'api', 'ui', 'registry', 'deploy', 'editing', 'resources', 'features', 'shell']

/** A feature may import from another only where this says so. */
const buildsOn = {
  alibaba: ['spec'],
  approvals: ['timetables'],
  autoscale: ['alibaba'],
  ehpc: ['alibaba'],
  jobs: ['yarn'],
  replay: ['yarn'],
  restore: ['notices', 'teams'],
  tensorboards: ['alibaba'],
  users: ['alibaba'],
  usage: ['yarn'],
}

const layerZones = layers.slice(0, -1).map((layer, index) => ({
  target: `src/${layer}`,
  from: layers.slice(index + 1).map((later) => `src/${later}`),
  message: `Imports run one way: ${layers.toReversed().join(' → ')}.`,
}))

const featureZones = readdirSync(new URL('src/features', import.meta.url)).map((feature) => ({
  target: `src/features/${feature}`,
  from: 'src/features',
  except: [feature, ...(buildsOn[feature] ?? [])],
  message: 'Move what both features need to a shared folder, or add to buildsOn in eslint.config.js.',
}))

export default typescript.config(
  { ignores: ['dist', 'src/api/schema.d.ts', 'test-results'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**'],
    plugins: { 'react-hooks': hooks, 'import-x': imports },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': [
        'error',
        { basePath: import.meta.dirname, zones: [...layerZones, ...featureZones] },
      ],
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXText[value=/[A-Za-z]{2,} [a-z]{2,}|[\\u4e00-\\u9fff]/]',
          message: 'Words that people read belong in a texts.ts, in both languages.',
        },
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: "Users' text stays text." },
      ],
    },
  },
)
