// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// expect: dense<[0, -2, -1, 0]> : tensor<4xi32>
// why: (iota + n) % n becomes iota % n, which is wrong if n is negative.
// origin: The case was written from a reading of the simplifier.
func.func @main() -> tensor<4xi32> {
  %i = stablehlo.iota dim = 0 : tensor<4xi32>
  %c = stablehlo.constant dense<-3> : tensor<4xi32>
  %s = stablehlo.add %i, %c : tensor<4xi32>
  %0 = stablehlo.remainder %s, %c : tensor<4xi32>
  return %0 : tensor<4xi32>
}
