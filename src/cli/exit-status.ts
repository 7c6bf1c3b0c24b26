// What the command's exit status means. Other programs depend on these numbers.

export const ExitStatus = {
  success: 0,
  badInput: 1,
  redSuite: 2,
  undetected: 3,
  ownFault: 4,
} as const;
