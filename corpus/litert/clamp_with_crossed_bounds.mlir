// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<-1> : tensor<i32>
// expect: dense<-1> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: StableHLO takes the maximum first, so the upper bound wins. The converter does it the other way round.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.clamp %arg0, %arg1, %arg1 : tensor<i32>
    return %0 : tensor<i32>
  }
}
