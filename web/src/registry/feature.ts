import type { ComponentType } from 'react'
import type { Deployment, Drain, KindInfo, PlanRequest, Resource } from '@/api/schema'
import type { Role } from '@/api/session'
import type { Text } from '@/i18n'
import type { tabGroups } from './tabGroupTexts'

/** What a folder under features/ adds to the console: the default export of its index.ts. Components are lazy. */
export interface Feature {
  /** Pages under /t/:tenant/. */
  routes?: FeatureRoute[]
  /** Pages under /, for a caller who is signed in. */
  accountRoutes?: FeatureRoute[]
  /** Pages under /, for anyone. */
  publicRoutes?: FeatureRoute[]
  navigation?: NavigationItem[]
  kinds?: KindView[]
  /** Tabs on resources' pages. */
  tabs?: ResourceTab[]
  /** Buttons at the head of resources' pages. */
  actions?: ResourceAction[]
  /** Buttons at the head of every kind's list. */
  listActions?: ComponentType<{ kind: string }>[]
  /** What a change to a resource of one kind would do, shown beside its plan, its approval and its forms. */
  forecasts?: { kind: string; Component: ComponentType<ForecastProps> }[]
  drains?: DrainView[]
  valueSlots?: { name: ValueSlotName; Component: ComponentType<ValueProps> }[]
  slots?: Partial<Record<SlotName, ComponentType>>
}

/**
 * signIn takes the place of any page while nobody is signed in, so the URL is where to return to.
 * noTenant is for a caller without a tenant. account ends the header. home is a card on the home page.
 * banner is above each of a tenant's pages.
 */
export type SlotName = 'signIn' | 'noTenant' | 'account' | 'home' | 'banner'

/** mark is a pill beside an item in a list, such as a queue. note is at the head of a form. */
export type ValueSlotName = 'mark' | 'note'

export interface ValueProps extends ResourceProps {
  /** The part of the spec that is shown or edited. Empty is all of it. */
  path: string
}

export interface FeatureRoute {
  path: string
  Component: ComponentType
}

export interface NavigationItem {
  path: string
  label: Text
  Icon: ComponentType
  group: 'top' | 'resources' | 'changes' | 'settings'
  order: number
  /** Hidden from callers without this role. */
  role?: Role
}

export interface ResourceProps {
  resource: Resource
}

export interface ForecastProps {
  resource: { kind: string; name: string }
  /** Some of the draft, a spec that is not saved, or a deployment's ID. */
  change: Pick<PlanRequest, 'scope' | 'subtree' | 'restore'> & { spec?: Resource['spec']; deployment?: string }
}

export interface KindView {
  /** As in the API's routes. */
  name: string
  /** The plural, for the navigation and the list. */
  label: Text
  /** One sentence on what the kind is for. */
  description: Text
  Icon: ComponentType
  order: number
  /** The list page, usually a ResourceList with more columns. */
  List?: ComponentType<{ kind: string }>
  /** The page at /t/:tenant/new/:kind. Without one, resources of the kind are adopted or imported. */
  Create?: ComponentType<{ kind: string }>
  /** Shows a plan's `impact`. */
  Impact?: ComponentType<{ impact: unknown }>
  /** Helps to find the ID of what to adopt. Without one, the ID is typed. */
  TargetPicker?: ComponentType<TargetPickerProps>
  /** Names of the kind's deploy scopes, its verbs and, in lower case, its provider's states. */
  words?: Record<string, Text>
  /** The labels of its form, by the names of its fields. Problems and changes then use them in place of paths. */
  fieldLabels?: Record<string, Text>
  /** What its form calls the choices of those fields. */
  valueLabels?: Record<string, Record<string, Text>>
}

/** How a kind shows the jobs in whatever its deploys stop. */
export interface DrainView {
  kind: string
  /** Lists them, from a plan's `impact`. */
  Stopped: ComponentType<{ impact: unknown }>
  /** Asks what becomes of them. */
  Choice: ComponentType<DrainChoiceProps>
  /** The actions of the steps that wait for them, beneath which Remaining is shown. */
  steps: string[]
  Remaining: ComponentType<{ deployment: Deployment }>
}

export interface DrainChoiceProps extends ResourceProps {
  /** Absent while the plan is being made. */
  impact: unknown
  value?: Drain
  onChange: (drain?: Drain) => void
}

export interface TargetPickerProps {
  connection: string
  value: string
  onChange: (externalId: string) => void
}

export interface ResourceAction {
  order: number
  /** Which kinds have it; all by default. */
  when?: (kind: KindInfo) => boolean
  Component: ComponentType<ResourceProps>
}

/** A kind's own tabs have orders below 50. The first is the resource's front page. */
export interface ResourceTab extends ResourceAction {
  path: string
  label: Text
  /** Pages of one group share a tab, which stands where the first of them would. */
  group?: keyof typeof tabGroups
}
