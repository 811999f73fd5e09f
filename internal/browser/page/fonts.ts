function picture(character: string): string {
  const canvas = new OffscreenCanvas(24, 24).getContext('2d');
  if (!canvas) return '';
  canvas.font = '20px sans-serif';
  canvas.fillText(character, 0, 20);
  return canvas.getImageData(0, 0, 24, 24).data.join();
}

/** With no font for them, all characters are drawn as the same box. */
export const drawsChinese = (): boolean => picture('测') !== picture('试');
