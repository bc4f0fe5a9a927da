import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { useVocabulary } from '../language/vocabulary.js';
import { Button } from './button.js';

interface DialogButtonProps {
  label: ReactNode;
  look?: 'primary' | 'secondary' | 'quiet';
  title: string;
  children: (close: () => void) => ReactNode;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, look, title, children }: DialogButtonProps): ReactNode {
  const words = useVocabulary();
  return (
    <DialogTrigger>
      <Button look={look}>{label}</Button>
      <ModalOverlay className="overlay" isDismissable>
        <Modal className="dialog">
          <Dialog className="stack">
            {({ close }) => (
              <>
                <div className="spread">
                  <Heading slot="title">{title}</Heading>
                  <Button look="quiet" aria-label={words.close} onPress={close}>
                    <X />
                  </Button>
                </div>
                {children(close)}
              </>
            )}
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}
