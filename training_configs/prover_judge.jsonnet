// The prover with a frozen pretrained judge. Your labels teach it how far to trust the judge.
// For labels like SNLI's, where unrelated scenes contradict, set model.same_scene to true.
(import 'prover.jsonnet') + {
  model+: {
    judge: { type: 'cross_encoder', model_name: 'cross-encoder/nli-deberta-v3-xsmall' },
    feature_slots: 512,
    same_scene: false,
  },
}
