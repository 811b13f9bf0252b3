// target: iree
// options: opt-level=O3,llvmcpu-target-cpu=host
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<1> : tensor<1x2xi32>
// input: dense<true> : tensor<2x2xi1>
// expect: dense<2> : tensor<2x1xi32>
// observed: dense<-2> : tensor<2x1xi32>
// why: A product of i1 and i32 takes true for -1.
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<2x2xi1>) -> tensor<2x1xi32> {
    %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [1] : (tensor<2x2xi1>, tensor<1x2xi32>) -> tensor<2x1xi32>
    return %0 : tensor<2x1xi32>
  }
}
