// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// why: The analysis of integer ranges crashes on an affine.for whose bounds are maps.
module {
  func.func @main() {
    affine.for %arg0 = max affine_map<() -> (0, 0)>() to 0 step 4 {
    }
    return
  }
}
