/** A sandboxed frame fires no submit event, so the page fires its own. Enter in a field clicks the button too. */
function submitForms(event: MouseEvent): void {
  const button = (event.target as Element).closest('button');
  if (button?.type !== 'submit' || !button.form) return;
  event.preventDefault();
  if (button.form.reportValidity())
    button.form.dispatchEvent(new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter: button }));
}

if (parent !== window) addEventListener('click', submitForms);
