// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1x1xi4>
// input: dense<0> : tensor<1x1xi4>
// reason: INVALID_ARGUMENT: during context [hlo verifier]: The XLA CPU/GPU backend does not support custom element sizes on non-sub-byte types: %convert = s32[1,1]{1,0:E(4)} convert(%Arg_1.1), metadata={source_file="-" source_line=3 source_end_line=3 source_column=10 source_end_column=10}  Failed after operand_upcaster
// why: The operands are widened, and keep the element size of their layout.
module {
  func.func @main(%arg0: tensor<1x1xi4>, %arg1: tensor<1x1xi4>) -> tensor<1x1xi32> {
    %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [1] : (tensor<1x1xi4>, tensor<1x1xi4>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
