// Package cpu tells whether the solvers' assembly can run. Each routine in
// assembly has a twin in Go, which runs everywhere else, and under the build tag purego.
package cpu

// AVX2 says that the processor and the system support AVX2, and with it POPCNT.
var AVX2 = hasAVX2()
