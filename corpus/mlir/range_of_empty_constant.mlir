// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// flaky: yes
// input: dense<> : tensor<0x2xi32>
// why: Range inference reads an element of an empty constant.
// report: https://github.com/llvm/llvm-project/pull/204180
module {
  func.func @main(%arg0: tensor<0x2xi32>) -> tensor<0x2xi32> {
    %0 = arith.constant dense<> : tensor<0x2xi32>
    %1 = arith.xori %arg0, %0 : tensor<0x2xi32>
    return %1 : tensor<0x2xi32>
  }
}
