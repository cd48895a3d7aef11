// The overrides of scorer.jsonnet that give the shipped weights. From the repository's root:
//
//   allennlp train training_configs/scorer.jsonnet -s runs/scorer \
//     -o "(import 'training_configs/scorer_rows/shipped.libsonnet')('DATA', 'default')"
//
// The rows beside this file and in fixtures/ are model-labelled. docs/results.md names the others.

// For each file: its first `rows`, their `weight`, and a factor for those that are not entailed.
// Traps weigh less than their valid look-alikes, since real text has far fewer of them.
local public = {
  'suite/mnli.jsonl': { rows: 900, weight: 2, unrelated: 300 },
  'suite/rte.jsonl': { rows: 600, unrelated: 80 },
  'suite/scitail.jsonl': { rows: 500 },
  'suite/fever_symmetric.jsonl': { rows: 600, weight: 0.25, unrelated: 80 },
  'suite/vitaminc.jsonl': { rows: 600, weight: 0.4, unrelated: 80 },
  'suite/paws.jsonl': { rows: 600, weight: 0.6 },
  'suite/numbers_news.jsonl': { rows: 400, weight: 3, unsupported: 1.1 },
  'suite/hans.jsonl': { rows: 600, weight: 1.5 },
  'suite/veridicality.jsonl': { rows: 300 },
  'suite/numbers_stress.jsonl': { rows: 120, weight: 0.3 },
  'suite/comparatives.jsonl': { rows: 128 },
  'suite/logic_fragments.jsonl': { rows: 150 },
  'suite/syllogisms.jsonl': { rows: 200 },
  'suite/proofwriter.jsonl': { rows: 140, weight: 2 },
  'suite/qags.jsonl': { rows: 300, weight: 1.2, unsupported: 2.5 },
  'suite/summedits.jsonl': { rows: 200, weight: 2 },
  'suite/wice.jsonl': { rows: 200, weight: 2, unsupported: 0.55 },
  'wild/ragtruth_qa.jsonl': { rows: 300, weight: 1.3, unsupported: 1.4 },
  'wild/ragtruth_summary.jsonl': { rows: 200, weight: 1.2, unsupported: 1.8 },
  'wild/ragtruth_records.jsonl': { rows: 200, weight: 0.7, unsupported: 0.8 },
  'wild/contracts.jsonl': { rows: 200, weight: 2.5 },
  'wild/fool_me_twice.jsonl': { rows: 400, weight: 1.3, unsupported: 0.8 },
  'wild/infotabs.jsonl': { rows: 500, weight: 1.5 },
  'wild/arithmetic.jsonl': { rows: 200, weight: 0.4 },
  'wild/folio.jsonl': { rows: 80, weight: 0.5 },
  'wild/negated.jsonl': { rows: 200 },
  'snli/snli_1.0_dev.jsonl': { rows: 250, weight: 0.5 },
  'help/upward_train.tsv': { rows: 300, weight: 0.5 },
};

local own = {
  'look_alikes.tsv': { weight: 2, unsupported: 0.6 },
  'polarity.tsv': { weight: 2, unsupported: 0.6 },
  'small_edits.jsonl': { weight: 2, unsupported: 0.6 },
  'harder_traps.jsonl': { weight: 0.8, unsupported: 0.5 },
  'quantities.jsonl': {},
  'records.jsonl': { weight: 1.5 },
  'contexts.jsonl': { weight: 1.3 },
  'plain_contexts.jsonl': { weight: 3 },
  'chat_answers.jsonl': { weight: 2 },
  '../../fixtures/traps.tsv': { weight: 2, unsupported: 0.6 },
  '../../fixtures/answers.jsonl': { weight: 2 },
  '../../fixtures/passages.jsonl': { weight: 1.5 },
};

local within(folder, files) = { [folder + '/' + path]: files[path] for path in std.objectFields(files) };
local name_of(path) =
  local file = std.reverse(std.split(path, '/'))[0];
  std.join('.', std.reverse(std.reverse(std.split(file, '.'))[1:]));

function(data, judge, cache=null, folder='training_configs/scorer_rows')
  local files = within(data, public) + within(folder, own);
  {
    train_data_path: std.join(',', std.objectFields(files)),
    'dataset_reader.judge': judge,
    'dataset_reader.cache': cache,
    'dataset_reader.samples': { [name_of(path)]: files[path] for path in std.objectFields(files) },
    'model.pretrained_file': null,
    'model.prior': 3e-4,
    'model.hidden_prior': 2e-4,
    'data_loader.batch_size': 512,
  }
