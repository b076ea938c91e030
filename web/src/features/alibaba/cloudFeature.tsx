import { lazy, type ComponentType } from 'react'
import type { KindInfo } from '@/api/schema'
import type { Feature, KindView, ResourceProps, ResourceTab, TargetPickerProps } from '@/registry/feature'
import { choices, labels } from './fieldTexts'
import type { Layout } from './layout'
import { states, texts } from './texts'

const CreateForm = lazy(() => import('./CreateForm'))
const EditForm = lazy(() => import('./EditForm'))
const CopyButton = lazy(() => import('./CopyButton'))
const TargetPicker = lazy(() => import('./TargetPicker'))

interface CloudKind extends KindView {
  layout: Layout
  Overview: ComponentType<ResourceProps>
  /** Takes the place of the plain EditForm. */
  Edit?: ComponentType<ResourceProps>
  /** Further tabs that only this kind has. */
  tabs?: ResourceTab[]
}

/** The pages that every Alibaba Cloud kind has. */
export function cloudFeature({ layout, Overview, Edit, tabs = [], ...view }: CloudKind): Feature {
  const when = ({ name }: KindInfo) => name === view.name
  const Create = ({ kind }: { kind: string }) => <CreateForm kind={kind} layout={layout} />
  const PlainEdit = ({ resource }: ResourceProps) => <EditForm resource={resource} layout={layout} />
  const Target = (props: TargetPickerProps) => <TargetPicker {...props} kind={view.name} />
  const words = { ...states, ...view.words }
  const fieldLabels = { ...labels, ...view.fieldLabels }
  return {
    kinds: [{ Create, ...view, words, fieldLabels, valueLabels: { '*': choices }, TargetPicker: Target }],
    tabs: [
      { path: 'overview', label: texts.overview, order: 10, when, Component: Overview },
      { path: 'configuration', label: texts.configuration, order: 20, when, Component: Edit ?? PlainEdit },
      ...tabs.map((tab) => ({ ...tab, when })),
    ],
    actions: [{ order: 20, when, Component: CopyButton }],
  }
}
