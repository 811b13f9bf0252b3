// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize_masked.8.8}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<0> : tensor<1xi32>
// input: 0 : i32
// expect: dense<-2> : tensor<1xi32>
// observed: dense<-1> : tensor<1xi32>
// why: A reduction whose term is the same at every point adds it once.
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<1xi32>, %arg2: i32) -> tensor<1xi32> {
    %0 = linalg.reduce ins(%arg0 : tensor<1x2xi32>) outs(%arg1 : tensor<1xi32>) dimensions = [1] (%arg3: i32, %arg4: i32) {
      %1 = arith.constant 1 : i32
      %2 = arith.cmpi ult, %arg2, %1 : i32
      %3 = arith.extsi %2 : i1 to i32
      %4 = arith.addi %3, %arg4 : i32
      linalg.yield %4 : i32
    }
    return %0 : tensor<1xi32>
  }
}
