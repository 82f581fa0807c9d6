// Package wide times every feature through each interface that offers it, on
// both stores, in a small agency and in one with ten times the data.
//
// One table lists the features, and one driver stands for each interface. The
// platforms' SDKs are the real ones, against fakes; the model is scripted, and
// pacing is off. A run that does not do what it was asked fails the benchmark.
package wide
