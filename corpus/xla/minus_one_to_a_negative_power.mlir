// target: xla
// options: xla_backend_optimization_level=0,xla_cpu_use_fusion_emitters=false,xla_cpu_parallel_codegen_split_count=1
// versions: reproduces on jaxlib 0.10.2; unsupported on jaxlib 0.12.0.1, which lacks the option and is right without it
// verdict: miscompile
// input: dense<-81> : tensor<1x1xi32>
// input: dense<-1> : tensor<1x1xi32>
// expect: dense<-1> : tensor<1x1xi32>
// observed: dense<0> : tensor<1x1xi32>
// why: Without the fusion emitters, -1 to a negative power gives 0.
// report: none found
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = stablehlo.power %arg1, %arg0 : tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
