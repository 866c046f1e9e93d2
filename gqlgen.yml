# Regenerate with: go generate ./graph
schema: [schema.graphqls]
exec:
  filename: graph/generated.go
  package: graph
  worker_limit: 8 # goroutines for each list, which would otherwise get one for each item
model:
  filename: graph/model/generated.go
  package: model
# The resolvers are written by hand, against the interfaces that are generated.
skip_mod_tidy: true
omit_complexity: true # graph/cost.go does the counting
omit_root_models: true
omit_gqlgen_version_in_file_notice: true

# Types bind to the Go types of the same name, unless they are listed below.
autobind:
  - floatchat/dataloaders
  - floatchat/internal/answer
  - floatchat/internal/assistant
  - floatchat/internal/browse
  - floatchat/internal/intent
  - floatchat/internal/inventory

models:
  ID: {model: github.com/99designs/gqlgen/graphql.String} # graphql.ID would read null as "null"
  Int: {model: github.com/99designs/gqlgen/graphql.Int}
  Float:
    model:
      - github.com/99designs/gqlgen/graphql.FloatContext
      - floatchat/graph/scalar.Number
      - floatchat/graph/scalar.Float32
      - floatchat/graph/scalar.ByteCount
  Time:
    model: [floatchat/graph/scalar.Time, floatchat/graph/scalar.IntentTime]
  Cell: {model: floatchat/graph/scalar.Cell}

  Run:
    fields:
      answer: {fieldName: Wait}
  Status: {model: floatchat/graph/model.Status}
  Part: {model: floatchat/internal/health.Part}
  PartState: {model: floatchat/internal/health.State}
  Engine: {model: floatchat/internal/answer.Engine}

  AskInput: {model: floatchat/internal/assistant.Request}
  UserError: {model: floatchat/internal/fault.Error}
  Failure: {model: floatchat/internal/fault.Error}
  ErrorCode: {model: floatchat/internal/fault.Code}
  Stage: {model: floatchat/internal/fault.Stage}
  RunEvent: {model: floatchat/internal/answer.Event}
  AnswerStatus: {model: floatchat/internal/answer.Status}
  SpanRole: {model: floatchat/internal/answer.Role}
  IntentInput: {model: floatchat/internal/intent.Intent}
  PlaceInput: {model: floatchat/internal/intent.Place}
  NearInput: {model: floatchat/internal/intent.Near}
  PeriodInput: {model: floatchat/internal/intent.Period}
  DepthInput: {model: floatchat/internal/intent.Depth}
  CyclesInput: {model: floatchat/internal/intent.Cycles}
  ConditionInput: {model: floatchat/internal/intent.Condition}
  ExclusionsInput: {model: floatchat/internal/intent.Exclusions}
  OrderInput: {model: floatchat/internal/intent.Order}
  LineInput: {model: floatchat/internal/intent.Line}
  SimilarityInput: {model: floatchat/internal/intent.Similarity}
  ProfileKeyInput: {model: floatchat/internal/intent.ProfileKey}
  Trait: {model: floatchat/internal/trait.Trait}
  HeatwaveOptionsInput: {model: floatchat/internal/intent.HeatwaveOptions}
  AtlasOptionsInput: {model: floatchat/internal/intent.AtlasOptions}
  Years: {model: floatchat/internal/heatwave.Years}
  YearsInput: {model: floatchat/internal/heatwave.Years}
  HeatwaveCategory: {model: floatchat/internal/heatwave.Category}
  AtlasVariable: {model: floatchat/internal/atlas.Variable}
  AtlasField: {model: floatchat/internal/atlas.Field}
  GridKind: {model: floatchat/internal/grid.Kind}
  MethodInput: {model: floatchat/internal/intent.Method}
  ChartStyleInput: {model: floatchat/internal/intent.ChartStyle}
  AnnotationInput: {model: floatchat/internal/intent.Annotation}
  MixedLayerCriterion: {model: floatchat/internal/ocean.Criterion}
  GradientMethod: {model: floatchat/internal/ocean.Differentiation}
  Point: {model: floatchat/internal/geo.Point}
  Box: {model: floatchat/internal/geo.Box}
  BoxInput: {model: floatchat/internal/geo.Box}
  PointInput: {model: floatchat/internal/geo.Point}
  Variable: {model: floatchat/internal/catalog.Variable}
  VariableInfo: {model: floatchat/internal/catalog.Entry}
  DepthUnit: {model: floatchat/internal/ocean.Axis}
  Direction: {model: floatchat/internal/argo.Direction}
  Quality: {model: floatchat/internal/argo.Quality}
  ArgoFloat: {model: floatchat/dataloaders.Float}
  FloatPositions: {model: floatchat/internal/browse.Positions}
  Outline: {model: floatchat/internal/chart.Outline}

  Conversation: {model: floatchat/internal/conversation.Conversation}
  Turn: {model: floatchat/internal/conversation.Turn}
  Preferences: {model: floatchat/internal/conversation.Preferences}
  PreferencesInput: {model: floatchat/internal/conversation.Preferences}
  Memory: {model: floatchat/internal/memory.Entry}
  MemoryKind: {model: floatchat/internal/memory.Kind}
  ModelInput: {model: floatchat/internal/llm.Choice}
  ModelProvider: {model: floatchat/internal/llm.Provider}
  ModelProviderStatus: {model: floatchat/internal/llm.ProviderStatus}

  FileOutcome: {model: floatchat/internal/ingest.Outcome}
  Intake: {model: floatchat/internal/work.Intake}
  SelectionInput: {model: floatchat/internal/selection.Selection}
  Selection:
    model: floatchat/internal/selection.Selection
    fields:
      description: {fieldName: String}
  RememberedSelection:
    model: floatchat/internal/work.RememberedSelection
    fields:
      createdAt: {fieldName: Created}
      syncedAt: {fieldName: Synced}
  SyncPlan:
    model: floatchat/internal/datasync.Plan
    fields:
      selectionId: {fieldName: ID}
  Job: {model: floatchat/internal/jobs.Job}
  JobKind: {model: floatchat/internal/jobs.Kind}
  JobState: {model: floatchat/internal/jobs.State}
  JobProgress: {model: floatchat/internal/jobs.Progress}
  FileNote: {model: floatchat/internal/jobs.FileNote}
  DataChanges: {model: floatchat/internal/work.DataChanges}
  JobFile: {model: floatchat/internal/work.JobFile}

  Knowledge: {model: floatchat/internal/knowledge.Status}
  Collection: {model: floatchat/internal/knowledge.Collection}
  Embeddings: {model: floatchat/internal/embedding.Status}
  EmbeddingSource: {model: floatchat/internal/embedding.Source}
  Document:
    model: floatchat/internal/knowledge.Document
    fields:
      docType: {fieldName: Kind}
  DocumentSearchInput: {model: floatchat/internal/knowledge.Query}
  DocumentSearch: {model: floatchat/internal/knowledge.Results}
  IngestDocumentsInput: {model: floatchat/internal/knowledge.Ingestion}
  DocumentFileInput: {model: floatchat/internal/knowledge.File}
  DocumentMode: {model: floatchat/internal/knowledge.Mode}
  DocumentChange: {model: floatchat/internal/knowledge.Change}
  DocumentOutcome: {model: floatchat/internal/knowledge.Outcome}
