// Every pass. Each expects blocks in reverse post-order and leaves them so; IrPipeline.cpp gives their order.
#pragma once

#include "Ir/IrFunction.hpp"
#include "Ir/IrHost.hpp"

namespace wavelift {

/// Folds constant branches, drops unreachable blocks, joins chains, and sorts blocks into reverse post-order.
/// It alone accepts blocks in any order.
void cleanBlocks(IrFunction& function);
/// Removes what nothing needs, and renumbers values in order.
void removeDeadCode(IrFunction& function);

/// Algebra, constant folding and value numbering.
void simplify(IrFunction& function);
/// The same, and also rewrites integers as a uniform value plus a constant per lane wherever it can.
void simplifyShapes(IrFunction& function);

/// Turns integer logic on ballots into logic on masks.
void promoteMasks(IrFunction& function);
/// Replaces masks that are provably constant, or equal to an earlier one.
void foldMasks(IrFunction& function);
/// Lets each use of a select read straight through it if only one side's lanes matter there.
void dropBlends(IrFunction& function);

/// Rebuilds 64-bit sums, selects and phis from their halves: uniform ones, or all.
void joinUniformHalves(IrFunction& function);
void joinHalves(IrFunction& function);
/// Does 64-bit arithmetic in 32 bits where the high half is never used.
void narrowIntegers(IrFunction& function);
void expandCarries(IrFunction& function);
/// Turns a word that is rebuilt from selects on its own fields into selects on the whole word.
void mergeFields(IrFunction& function);

/// Replaces a division that scales its operands by a plain one, wherever that gives the same bits.
void foldDivisions(IrFunction& function);

/// Splits each varying value into host vectors. The function's lane count becomes the host's.
void splitLanes(IrFunction& function, const IrHost& host);
/// Rewrites a varying phi that only moves by uniform steps as its start plus a uniform phi.
void reduceInductions(IrFunction& function);
/// Merges phis that start alike and take the same steps, as the parts of a wave do.
void mergeInductions(IrFunction& function);
/// Gives loads and stores a base and a constant pattern where it can, and otherwise records why not.
void shapeAccesses(IrFunction& function, const IrHost& host);

/// Does varying 64-bit integer arithmetic on halves, unless its result is needed whole.
void splitWideIntegers(IrFunction& function);
/// Tells shaped accesses where the workgroups that come next will make them.
void prefetchNextGroups(IrFunction& function);
/// Marks the scattered loads with which each lane walks along its own row.
void markReadAhead(IrFunction& function);

/// Moves what only a rare block needs into it.
void sinkIntoRareBlocks(IrFunction& function);
/// Sends the edges into an empty block at the end of a loop straight to the header.
void skipEmptyLatches(IrFunction& function);
/// Recomputes, in each block that uses it, a varying value made only from uniform ones.
void sinkBroadcasts(IrFunction& function);
/// Adds a checkpoint before each loop that will have one inside, which then need not save the loop's invariants.
void checkpointBeforeLoops(IrFunction& function);
/// These add checkpoints that no value lives across in a register: before the yields of a long function with many live
/// values, and at intervals.
void cutBeforeYields(IrFunction& function, const IrHost& host);
void cutLongCode(IrFunction& function, const IrHost& host);
/// These add the guards, then the checkpoints, under which NaN rules and rare selects can be ignored.
void placeGuards(IrFunction& function);
void placeCheckpoints(IrFunction& function);

/// Turns suspends and checkpoints into frame accesses and resume points.
void lowerSuspends(IrFunction& function, IrVariant variant);
/// Leaves no NaN rule or rare select: fast code drops them, and careful code spells them out and drops the guards.
void resolveSpeculation(IrFunction& function, IrVariant variant);
/// Moves loop-invariant computation out of loops.
void hoistInvariants(IrFunction& function);

} // namespace wavelift
