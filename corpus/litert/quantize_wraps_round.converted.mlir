// target: litert
// options: builtin
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<-2.0728136e+09> : tensor<f32>
// expect: dense<-128> : tensor<i8>
// observed: dense<127> : tensor<i8>
// why: The zero point is added to a value that has saturated in 32 bits, so a large negative number becomes the largest.
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<!quant.uniform<i8:f32, 0.02809431590139866:-128>> {
    %0 = stablehlo.uniform_quantize %arg0 : (tensor<f32>) -> tensor<!quant.uniform<i8:f32, 0.02809431590139866:-128>>
    return %0 : tensor<!quant.uniform<i8:f32, 0.02809431590139866:-128>>
  }
}
