// target: xla
// options: xla_backend_optimization_level=0,xla_cpu_use_fusion_emitters=false,xla_cpu_parallel_codegen_split_count=1,xla_disable_hlo_passes=fusion
// versions: reproduces on jaxlib 0.10.2; unsupported on jaxlib 0.12.0.1, which lacks the option and is right without it
// verdict: miscompile
// input: dense<1> : tensor<2x2xi32>
// input: dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xi32>
// expect: dense<[[[4]], [[6]]]> : tensor<2x1x1xi32>
// observed: dense<[[[3]], [[7]]]> : tensor<2x1x1xi32>
// why: Without the fusion pass, a transpose is lost after layout assignment.
// report: none found
module {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<1x1x2x2xi32>) -> tensor<2x1x1xi32> {
    %0 = stablehlo.dot_general %arg1, %arg0, batching_dims = [3] x [1], contracting_dims = [2] x [0] : (tensor<1x1x2x2xi32>, tensor<2x2xi32>) -> tensor<2x1x1xi32>
    return %0 : tensor<2x1x1xi32>
  }
}
