// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<100> : tensor<i32>
// input: dense<2> : tensor<i32>
// input: dense<2> : tensor<i32>
// expect: dense<25> : tensor<i32>
// why: a / pow(b, c) becomes a * pow(b, -c) for integers too, where a negative power is 0.
// origin: The case was written from a reading of the simplifier.
func.func @main(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>) -> tensor<i32> {
  %p = stablehlo.power %b, %c : tensor<i32>
  %0 = stablehlo.divide %a, %p : tensor<i32>
  return %0 : tensor<i32>
}
