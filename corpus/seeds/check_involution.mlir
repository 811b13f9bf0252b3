// A program that checks itself: a value reversed twice is unchanged.
// input: dense<[1, 2, 3]> : tensor<3xi16>
// expect: dense<[3, 2, 1]> : tensor<3xi16>
func.func @main(%x: tensor<3xi16>) -> tensor<3xi16> {
  %once = stablehlo.reverse %x, dims = [0] : tensor<3xi16>
  %seen = interpreter.probe %once, probe_id = "once" : tensor<3xi16>
  %twice = stablehlo.reverse %seen, dims = [0] : tensor<3xi16>
  check.expect_eq %twice, %x : tensor<3xi16>
  return %once : tensor<3xi16>
}
