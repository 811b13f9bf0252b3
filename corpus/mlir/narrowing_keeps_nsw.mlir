// target: mlir-opt:arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: -1 : i8
// expect: 65025 : i32
// observed: 65025 : i32
// why: A product is narrowed to a type that holds it only as unsigned, and keeps its nsw.
module {
  func.func @main(%arg0: i8) -> i32 {
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.muli %0, %0 overflow<nsw, nuw> : i32
    return %1 : i32
  }
}
