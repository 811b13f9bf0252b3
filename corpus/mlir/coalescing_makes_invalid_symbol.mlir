// target: mlir-opt:func.func(affine-loop-coalescing)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// why: The coalesced loop's bound uses a value that is no valid symbol.
module {
  func.func @main() {
    affine.for %arg0 = 0 to 0 {
      affine.for %arg1 = 0 to affine_map<(d0) -> (d0)>(%arg0) {
        affine.for %arg2 = 0 to 0 {
        }
      }
    }
    return
  }
}
